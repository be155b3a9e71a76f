// An experiment's settings as the form holds them: numbers are still the text that the user typed.
import { targetIn } from '../../../app/core/target.ts';
import { findLearner } from '../../../app/learners/choice.ts';
import { fit } from '../../../app/learners/fit.ts';
import type { LearnerDefinition } from '../../../app/learners/kit/learner.ts';
import { type Parameter, type ParameterValue, POSITIVE } from '../../../app/learners/kit/parameters.ts';
import { LEARNERS } from '../../../app/learners/registry.ts';
import { registryFor, SEQUENCE_LEARNERS } from '../../../app/learners/sequences/registry.ts';
import {
  type Config,
  DEFAULT_COMPARISON,
  DEFAULT_FIT,
  DEFAULT_INCREMENTAL,
  type Order,
} from '../../../app/studies/config.ts';
import type { Plan } from '../../../app/studies/experiment.ts';
import { workspace } from '../../state/workspace.svelte.ts';

export type Mode = 'fit' | 'comparison' | 'sweep' | 'incremental';

export const MODE_TITLES: Record<Mode, string> = {
  fit: 'Fit a model',
  comparison: 'Comparison',
  sweep: 'Sweep',
  incremental: 'Incremental SVM',
};

/** The other modes have one learner of their own, and one data set. */
export const compares = (mode: Mode) => mode === 'comparison' || mode === 'sweep';

/** The learner whose parameters the incremental study takes. */
export const STUDY_LEARNER = 'svm';
export const DEFAULT_PERCENT = 20;
export const DEFAULT_BUDGETS = '25, 50, 100, 200, 400';

export type Draft = ReturnType<typeof draftOf>;

export const GAMMA: Parameter = {
  ...POSITIVE,
  title: 'Gamma',
  help: 'For this learner alone.',
  default: null,
  candidates: [0.01, 0.1, 1, 10, 100],
};

type OnData = Pick<Draft, 'datasetId'>;

export const descriptionOf = ({ datasetId }: OnData) => workspace.dataset(datasetId)?.description;
export const targetOfDraft = (draft: OnData) => targetIn(descriptionOf(draft) ?? {});
export const hasSequences = (draft: OnData) => descriptionOf(draft)?.sequence !== undefined;

/** The learners for the draft's data. */
export const registryOf = (draft: Draft) =>
  registryFor({ sequences: hasSequences(draft) }, workspace.learners);

/** All that have an effect on the draft's target, but for the budget, which the learners share. */
export function ownParameters(name: string, draft: Draft) {
  const target = targetOfDraft(draft);
  return Object.entries(findLearner(name, registryOf(draft)).parameters).filter(
    ([key, own]) => key !== 'budget' && (own.target ?? target) === target,
  );
}

/** Those of its rule for sequences too, since the data may change under the form. */
export const everyParameter = ({ name, parameters }: LearnerDefinition) =>
  Object.entries({ ...SEQUENCE_LEARNERS.find((own) => own.name === name)?.parameters, ...parameters }).filter(
    ([key]) => key !== 'budget',
  );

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
const sizeText = (size: number) => (size % 1000 ? `${size} B` : `${size / 1000} kB`);

function modeOf(config: Config): Mode {
  if (config.kind === 'fit' || config.kind === 'incremental') return config.kind;
  return config.budgets.length || config.sweep ? 'sweep' : 'comparison';
}

/** A fit or a study picks none, and starts with these if it is turned into a comparison. */
function pickedOf({ kind, learners }: Config): string[] {
  if (kind === 'fit') return [fit.name, LEARNERS[0].name];
  if (kind === 'incremental') return [LEARNERS[0].name];
  const names = new Set(learners.map(({ name }) => name));
  return [...names].filter((name) => workspace.learners.some((one) => one.name === name));
}

function typedParameters(learner: LearnerDefinition, { learners, order }: Config): Record<string, string> {
  const { parameters: given, gamma } = learners.find(({ name }) => name === learner.name) ?? {};
  // A copy of an experiment that took a default must not take the window's own in its place.
  const spelledOut = (parameter: Parameter) =>
    given && impliedValue(parameter, order) !== undefined ? parameter.default : null;
  const typed = everyParameter(learner).map(([key, parameter]) => [
    key,
    text(given?.[key] ?? spelledOut(parameter)),
  ]);
  return Object.fromEntries([...typed, ['gamma', text(gamma)]]);
}

/** The plan's data may not be picked yet. The fields of the other modes hold their defaults. */
export function draftOf({ config, data }: Plan) {
  const settings = { ...DEFAULT_FIT, ...DEFAULT_INCREMENTAL, ...DEFAULT_COMPARISON, ...config };
  const { test, kernel, learners, sweep, budgets, sequences } = settings;
  const { scale, order, splitBy, tune, slowMotion, metric, calibrate, positive, testCurve } = settings;
  const { datasetId = null, testId = null } = data.at(0) ?? {};
  const budget = learners.find(({ parameters }) => parameters.budget)?.parameters.budget;
  return {
    ...{ datasetId, scale, order, splitBy, tune, slowMotion, metric, calibrate, positive, testCurve },
    mode: modeOf(config),
    moreData: data.slice(1).map((choice) => ({ ...choice })),
    /** A number is a data set. */
    heldOut: testId ?? (test.kind === 'dataset' || config.kind === 'incremental' ? 'split' : test.kind),
    percent: text('share' in test ? percentOf(test.share) : DEFAULT_PERCENT),
    folds: text('folds' in test ? test.folds : settings.folds),
    steps: text(settings.steps),
    seed: text(settings.seed),
    repeats: text(settings.repeats),

    kernel: kernel.type,
    lowPrecision: kernel.lowPrecision ?? false,
    gamma: text(kernel.gamma),
    degree: text(kernel.degree),
    coef0: text(kernel.coef0),

    picked: pickedOf(config),
    /** For every learner, so that unticking one forgets nothing. */
    parameters: Object.fromEntries(workspace.learners.map((one) => [one.name, typedParameters(one, config)])),
    budget: settings.sizes.map(sizeText).join(', ') || text(budget),
    within: config.kind === 'fit' ? text(config.within) : '',
    budgets: budgets.join(', ') || DEFAULT_BUDGETS,
    /** The key of the parameter that a sweep varies, or gamma. */
    swept: sweep?.name ?? 'budget',
    sweptValues: sweep?.values.join(', ') ?? '',
    sweepsBudgetToo: !!sweep && budgets.length > 0,

    delay: text(settings.delay || null),
    labelPercent: text(settings.labelShare < 1 ? percentOf(settings.labelShare) : null),
    regret: settings.regret ?? false,
    passes: text(sequences?.passes),
    rowByRow: sequences?.rowByRow ?? true,

    missCost: text(settings.missCost),
    threshold: text(settings.threshold),
    intervalPercent: text(settings.interval && percentOf(settings.interval)),
    /** The columns that a fit must not use, and those that it must keep. */
    without: settings.without,
    with: settings.with,
  };
}
