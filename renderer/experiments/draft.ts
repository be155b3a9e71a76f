// An experiment's settings as the form holds them: numbers are still the text that the user typed.
import { parseCounts } from '../../app/core/count-list.ts';
import { checked, InputError } from '../../app/core/errors.ts';
import { KERNELS, type KernelType } from '../../app/engine/kernel.ts';
import { findLearner, type LearnerChoice } from '../../app/learners/choice.ts';
import { fit } from '../../app/learners/fit.ts';
import type { Parameter, ParameterValue } from '../../app/learners/kit/parameters.ts';
import { LEARNERS } from '../../app/learners/registry.ts';
import {
  type BenchmarkConfig,
  type ComparisonConfig,
  type Config,
  configSchema,
  DEFAULT_COMPARISON,
  DEFAULT_FIT,
  DEFAULT_INCREMENTAL,
  type FitConfig,
  type HeldOut,
  type IncrementalConfig,
  type Order,
} from '../../app/studies/config.ts';
import { library } from '../state/library.svelte.ts';
import { parseNumber } from '../text.ts';
import { benchmarkSettings, type MoreDataDraft } from './more-data.ts';
import { GAMMA, type SweepDraft, sweepFields, sweepOf, sweepsBudget } from './swept.ts';

export type Mode = 'fit' | 'comparison' | 'sweep' | 'incremental';

export const MODE_TITLES: Record<Mode, string> = {
  fit: 'Fit a model',
  comparison: 'Comparison',
  sweep: 'Sweep',
  incremental: 'Incremental SVM',
};

/** The learner whose parameters the incremental study takes. */
export const STUDY_LEARNER = 'svm';
export const DEFAULT_PERCENT = 20;
export const DEFAULT_BUDGETS = '25, 50, 100, 200, 400';

type Typed = Record<
  | 'percent'
  | 'gamma'
  | 'degree'
  | 'coef0'
  | 'seed'
  | 'repeats'
  | 'folds'
  | 'steps'
  | 'budget'
  | 'budgets'
  | 'missCost'
  | 'threshold'
  | 'delay'
  | 'labelPercent',
  string
>;

export interface Draft
  extends
    Typed,
    SweepDraft,
    Pick<MoreDataDraft, 'moreData'>,
    Pick<
      ComparisonConfig,
      'scale' | 'order' | 'tune' | 'slowMotion' | 'metric' | 'calibrate' | 'positive' | 'testCurve'
    > {
  mode: Mode;
  datasetId: number | null;
  /** A number is a data set. */
  heldOut: Exclude<HeldOut['kind'], 'dataset'> | number;
  kernel: KernelType;
  picked: string[];
  /** The columns that a fit must not use. */
  without: string[];
  /** For every learner, so that unticking one forgets nothing. */
  parameters: Record<string, Record<string, string>>;
}

type Unplaced<Own> = Own extends Config ? Omit<Own, 'datasetId'> & { datasetId: number | null } : never;
/** An experiment's settings, whose data may not be picked yet. */
export type Settings = Unplaced<Config>;

/** All but the budget, which the learners share. */
export const ownParameters = (name: string) =>
  Object.entries(findLearner(name, library.learners).parameters).filter(([key]) => key !== 'budget');

/** How a failure names one learner's field. */
export const parameterField = (learner: string, key: string) => `${learner}.${key}`;

export function learnersOf({ mode, picked }: Draft): string[] {
  if (mode === 'fit') return [fit.name];
  return mode === 'incremental' ? [STUDY_LEARNER] : picked;
}

/** What an empty field stands for, where that is not the parameter's own default. */
export const impliedValue = ({ inFileOrder }: Parameter, order: Order) =>
  order === 'file' ? inFileOrder : undefined;

const percentOf = (share: number) => Number((100 * share).toPrecision(12));

const text = (value?: ParameterValue) => String(value ?? '');

function comparisonFields(
  settings: Omit<ComparisonConfig, 'datasetId'> | Omit<BenchmarkConfig, 'datasetId'>,
) {
  const { test, learners, budgets, tune, slowMotion, metric, calibrate, positive } = settings;
  const names = learners
    .map(({ name }) => name)
    .filter((name) => library.learners.some((one) => one.name === name));
  return {
    ...{ tune, slowMotion, metric, calibrate, positive },
    ...sweepFields(settings),
    moreData: 'moreData' in settings ? structuredClone(settings.moreData) : [],
    mode: budgets.length || settings.sweep ? ('sweep' as const) : ('comparison' as const),
    heldOut: test.kind === 'dataset' ? test.datasetId : test.kind,
    percent: text('share' in test ? percentOf(test.share) : DEFAULT_PERCENT),
    folds: text('folds' in test ? test.folds : DEFAULT_INCREMENTAL.folds),
    steps: text(DEFAULT_INCREMENTAL.steps),
    repeats: text(settings.repeats),
    delay: text(settings.delay || null),
    labelPercent: text(settings.labelShare < 1 ? percentOf(settings.labelShare) : null),
    testCurve: settings.testCurve,
    missCost: text(settings.missCost),
    threshold: text(settings.threshold),
    budget: text(learners.find(({ parameters }) => parameters.budget)?.parameters.budget),
    budgets: budgets.join(', ') || DEFAULT_BUDGETS,
    picked: [...new Set(names)],
    without: [],
  };
}

/** The fields of the other modes hold their defaults. */
function incrementalFields({ folds, steps }: Omit<IncrementalConfig, 'datasetId'>) {
  const usual = comparisonFields({
    ...DEFAULT_COMPARISON,
    learners: [{ name: LEARNERS[0].name, parameters: {} }],
  });
  return {
    ...usual,
    mode: 'incremental' as const,
    heldOut: 'split' as const,
    folds: text(folds),
    steps: text(steps),
  };
}

function fitFields({ test, learners, positive, missCost, threshold, without }: Omit<FitConfig, 'datasetId'>) {
  const usual = comparisonFields({ ...DEFAULT_COMPARISON, test, learners, positive, missCost, threshold });
  return { ...usual, mode: 'fit' as const, without, picked: [fit.name, LEARNERS[0].name] };
}

function ownFields(settings: Settings) {
  if (settings.kind === 'fit') return fitFields(settings);
  return settings.kind === 'incremental' ? incrementalFields(settings) : comparisonFields(settings);
}

export function draftOf(settings: Settings): Draft {
  const { datasetId, kernel, scale, order, learners } = settings;
  const typedFor = (name: string) => {
    const { parameters: given, gamma } = learners.find((choice) => choice.name === name) ?? {};
    // A copy of an experiment that took a default must not take the window's own in its place.
    const spelledOut = (parameter: Parameter) =>
      given && impliedValue(parameter, order) !== undefined ? parameter.default : null;
    const typed = ownParameters(name).map(([key, parameter]) => [
      key,
      text(given?.[key] ?? spelledOut(parameter)),
    ]);
    return Object.fromEntries([...typed, ['gamma', text(gamma)]]);
  };
  return {
    ...ownFields(settings),
    ...{ datasetId, scale, order },
    kernel: kernel.type,
    gamma: text(kernel.gamma),
    degree: text(kernel.degree),
    coef0: text(kernel.coef0),
    seed: text(settings.seed),
    parameters: Object.fromEntries(library.learners.map(({ name }) => [name, typedFor(name)])),
  };
}

function valueOf(
  parameter: Parameter,
  text: string,
  field: string,
  subject = parameter.title,
): ParameterValue {
  const word = parameter.words?.find((own) => own === text.trim().toLowerCase());
  const value = word ?? (parameter.kind === 'number' ? parseNumber(text) : text.trim() || null);
  if (value === null || parameter.accepts(value)) return value;
  throw new InputError(`${subject} must be ${parameter.expects}.`, field);
}

/** Empty fields are left out, so that they take their defaults or are tuned. */
function choiceOf(name: string, draft: Draft): LearnerChoice {
  const {
    title,
    parameters: { budget },
  } = findLearner(name, library.learners);
  const values = ownParameters(name).map(([key, parameter]) => [
    key,
    valueOf(
      parameter,
      draft.parameters[name]?.[key] ?? '',
      parameterField(name, key),
      `${title}: ${parameter.title}`,
    ) ??
      impliedValue(parameter, draft.order) ??
      null,
  ]);

  if (budget && !sweepsBudget(draft)) values.push(['budget', valueOf(budget, draft.budget, 'budget')]);
  const typedGamma = ['comparison', 'sweep'].includes(draft.mode)
    ? (draft.parameters[name]?.gamma ?? '')
    : '';
  const gamma = valueOf(GAMMA, typedGamma, parameterField(name, 'gamma'), `${title}: Own gamma`);
  const parameters = Object.fromEntries(values.filter(([, value]) => value !== null));
  return { name, parameters, ...(gamma !== null && { gamma: Number(gamma) }) };
}

export function heldOutOf({
  heldOut,
  percent,
  folds = '',
}: Pick<Draft, 'heldOut' | 'percent'> & { folds?: string }): HeldOut {
  if (heldOut === 'none') return { kind: 'none' };
  if (heldOut === 'folds') return { kind: 'folds', folds: parseNumber(folds) ?? DEFAULT_INCREMENTAL.folds };
  if (typeof heldOut === 'number') return { kind: 'dataset', datasetId: heldOut };
  const share = (parseNumber(percent.replace('%', '')) ?? DEFAULT_PERCENT) / 100;
  if (share > 0 && share < 1) return { kind: heldOut, share };
  throw new InputError('The share must be above 0 and below 100.', 'share');
}

export function streamOf({ delay, labelPercent, testCurve, heldOut }: Draft) {
  const labelShare = (parseNumber(labelPercent.replace('%', '')) ?? 100) / 100;
  if (!(labelShare > 0 && labelShare <= 1)) {
    throw new InputError('The share must be above 0 and at most 100.', 'labelShare');
  }
  return { delay: parseNumber(delay) ?? 0, labelShare, testCurve: testCurve && heldOut !== 'none' };
}

function comparisonSettings(draft: Draft) {
  const { tune, slowMotion, metric, calibrate, positive } = draft;
  return {
    ...{ ...DEFAULT_COMPARISON, tune, slowMotion, metric, calibrate, positive },
    ...streamOf(draft),
    test: heldOutOf(draft),
    repeats: parseNumber(draft.repeats) ?? DEFAULT_COMPARISON.repeats,
    sweep: sweepOf(draft),
    ...benchmarkSettings(draft),
    budgets: sweepsBudget(draft)
      ? [...new Set(parseCounts(draft.budgets.trim() || DEFAULT_BUDGETS, 'budgets'))]
      : [],
    missCost: parseNumber(draft.missCost),
    threshold: parseNumber(draft.threshold),
  };
}

function incrementalSettings(draft: Draft) {
  const { folds, steps } = DEFAULT_INCREMENTAL;
  return {
    ...DEFAULT_INCREMENTAL,
    folds: parseNumber(draft.folds) ?? folds,
    steps: parseNumber(draft.steps) ?? steps,
  };
}

function fitSettings(draft: Draft) {
  const { positive, without } = draft;
  return {
    ...{ ...DEFAULT_FIT, positive, without },
    test: heldOutOf(draft),
    missCost: parseNumber(draft.missCost),
    threshold: parseNumber(draft.threshold),
    seed: parseNumber(draft.seed) ?? DEFAULT_FIT.seed,
    learners: [choiceOf(fit.name, draft)],
  };
}

/** Throws an InputError that names the field at fault. Fields that are not on show take their defaults. */
export function configOf(draft: Draft): Config {
  const { datasetId, scale, order } = draft;
  if (datasetId === null) throw new InputError('Pick the data to learn from, or import a file.', 'datasetId');
  if (draft.mode === 'fit') return checked(configSchema, { ...fitSettings(draft), datasetId });
  const own = draft.mode === 'incremental' ? incrementalSettings(draft) : comparisonSettings(draft);
  return checked(configSchema, {
    ...{ ...own, datasetId, scale, order },
    kernel: {
      ...own.kernel,
      type: draft.kernel,
      ...Object.fromEntries(
        KERNELS[draft.kernel].uses.map((key) => [key, parseNumber(draft[key]) ?? own.kernel[key]]),
      ),
    },
    seed: parseNumber(draft.seed) ?? own.seed,
    learners: learnersOf(draft).map((name) => choiceOf(name, draft)),
  });
}
