// An experiment's settings as the form holds them: numbers are still the text that the user typed.
import { KERNELS, type KernelType } from '../../app/engine/kernel.ts';
import { checked, InputError } from '../../app/core/errors.ts';
import { findLearner, type LearnerChoice } from '../../app/learners/choice.ts';
import type { Parameter, ParameterValue } from '../../app/learners/kit/parameters.ts';
import { LEARNERS } from '../../app/learners/registry.ts';
import { type Config, configSchema, DEFAULT_CONFIG, type HeldOut } from '../../app/studies/config.ts';
import { parseNumber } from '../text.ts';

export type Mode = 'comparison' | 'sweep' | 'incremental';

export const MODE_TITLES: Record<Mode, string> = {
  comparison: 'Comparison',
  sweep: 'Budget sweep',
  incremental: 'Incremental SVM',
};

export const modeOf = ({ kind, budgets }: Pick<Config, 'kind' | 'budgets'>): Mode =>
  kind === 'comparison' && budgets.length ? 'sweep' : kind;

/** The learner whose parameters the incremental study takes. */
export const STUDY_LEARNER = 'svm';
export const DEFAULT_PERCENT = 20;
export const DEFAULT_BUDGETS = '25, 50, 100, 200, 400';

type Typed = Record<
  'percent' | 'gamma' | 'degree' | 'coef0' | 'seed' | 'repeats' | 'folds' | 'steps' | 'budget' | 'budgets',
  string
>;

export interface Draft extends Typed, Pick<Config, 'scale' | 'order' | 'slowMotion'> {
  mode: Mode;
  datasetId: number | null;
  /** A number is a data set. */
  heldOut: 'none' | 'split' | number;
  kernel: KernelType;
  picked: string[];
  /** For every learner, so that unticking one forgets nothing. */
  parameters: Record<string, Record<string, string>>;
}

export type Settings = Omit<Config, 'datasetId'> & { datasetId: number | null };

/** All but the budget, which the learners share. */
export const ownParameters = (name: string) =>
  Object.entries(findLearner(name).parameters).filter(([key]) => key !== 'budget');

/** How a failure names one learner's field. */
export const parameterField = (learner: string, key: string) => `${learner}.${key}`;

export const learnersOf = ({ mode, picked }: Draft) => (mode === 'incremental' ? [STUDY_LEARNER] : picked);

export function draftOf(settings: Settings): Draft {
  const { kind, datasetId, test, kernel, scale, order, slowMotion, learners, budgets } = settings;
  const text = (value?: ParameterValue) => String(value ?? '');
  const typedFor = (name: string) => {
    const given = learners.find((choice) => choice.name === name)?.parameters;
    return Object.fromEntries(ownParameters(name).map(([key]) => [key, text(given?.[key])]));
  };
  return {
    mode: modeOf(settings),
    datasetId,
    heldOut: kind === 'incremental' ? 'split' : test.kind === 'dataset' ? test.datasetId : test.kind,
    percent: text(test.kind === 'split' ? Number((100 * test.share).toPrecision(12)) : DEFAULT_PERCENT),
    kernel: kernel.type,
    gamma: text(kernel.gamma),
    degree: text(kernel.degree),
    coef0: text(kernel.coef0),
    scale,
    order,
    slowMotion,
    seed: text(settings.seed),
    repeats: text(settings.repeats),
    folds: text(settings.folds),
    steps: text(settings.steps),
    budget: text(learners.find(({ parameters }) => parameters.budget)?.parameters.budget),
    budgets: budgets.join(', ') || DEFAULT_BUDGETS,
    picked: kind === 'incremental' ? [LEARNERS[0].name] : [...new Set(learners.map(({ name }) => name))],
    parameters: Object.fromEntries(LEARNERS.map(({ name }) => [name, typedFor(name)])),
  };
}

function valueOf(
  parameter: Parameter,
  text: string,
  field: string,
  subject = parameter.title,
): ParameterValue {
  const value = parameter.kind === 'number' ? parseNumber(text) : text.trim() || null;
  if (value === null || parameter.accepts(value)) return value;
  throw new InputError(`${subject} must be ${parameter.expects}.`, field);
}

/** Empty fields are left out, so that they take their defaults or are tuned. */
function choiceOf(name: string, draft: Draft): LearnerChoice {
  const {
    title,
    parameters: { budget },
  } = findLearner(name);
  const values = ownParameters(name).map(([key, parameter]) => [
    key,
    valueOf(
      parameter,
      draft.parameters[name][key],
      parameterField(name, key),
      `${title}: ${parameter.title}`,
    ),
  ]);

  if (budget && draft.mode === 'comparison') values.push(['budget', valueOf(budget, draft.budget, 'budget')]);
  return { name, parameters: Object.fromEntries(values.filter(([, value]) => value !== null)) };
}

export function heldOutOf({ heldOut, percent }: Pick<Draft, 'heldOut' | 'percent'>): HeldOut {
  if (heldOut === 'none') return { kind: 'none' };
  if (heldOut !== 'split') return { kind: 'dataset', datasetId: heldOut };
  const share = (parseNumber(percent.replace('%', '')) ?? DEFAULT_PERCENT) / 100;
  if (share > 0 && share < 1) return { kind: 'split', share };
  throw new InputError('The share must be above 0 and below 100.', 'share');
}

/** Throws an InputError that names the field at fault. Fields that are not on show take their defaults. */
export function configOf(draft: Draft): Config {
  const { mode, datasetId, scale, order } = draft;
  if (datasetId === null) throw new InputError('Pick the data to learn from, or import a file.', 'datasetId');
  const isStudy = mode === 'incremental';
  const whole = (key: 'seed' | 'repeats' | 'folds' | 'steps', applies = true) =>
    (applies ? parseNumber(draft[key]) : null) ?? DEFAULT_CONFIG[key];
  const budgets = (draft.budgets.trim() || DEFAULT_BUDGETS).match(/[^\s,;]+/g) ?? [];
  return checked(configSchema, {
    kind: isStudy ? 'incremental' : 'comparison',
    datasetId,
    test: isStudy ? DEFAULT_CONFIG.test : heldOutOf(draft),
    kernel: {
      ...DEFAULT_CONFIG.kernel,
      type: draft.kernel,
      ...Object.fromEntries(
        KERNELS[draft.kernel].uses.map((key) => [key, parseNumber(draft[key]) ?? DEFAULT_CONFIG.kernel[key]]),
      ),
    },
    scale,
    order,
    seed: whole('seed'),
    learners: learnersOf(draft).map((name) => choiceOf(name, draft)),
    repeats: whole('repeats', !isStudy),
    budgets: mode === 'sweep' ? [...new Set(budgets.map(Number))] : [],
    tune: false,
    slowMotion: draft.slowMotion && !isStudy,
    folds: whole('folds', isStudy),
    steps: whole('steps', isStudy),
  });
}
