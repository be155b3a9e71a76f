// From the form's typed text to an experiment's checked settings.
import { parseSizes } from '../../../app/core/byte-size.ts';
import { parseCounts } from '../../../app/core/count-list.ts';
import { checked, InputError } from '../../../app/core/errors.ts';
import { KERNELS } from '../../../app/engine/kernel.ts';
import { findLearner } from '../../../app/learners/choice.ts';
import { fit } from '../../../app/learners/fit.ts';
import type { Parameter, ParameterValue } from '../../../app/learners/kit/parameters.ts';
import type { LearnerChoice } from '../../../app/models/history.ts';
import {
  type Config,
  configSchema,
  DEFAULT_COMPARISON,
  DEFAULT_FIT,
  DEFAULT_INCREMENTAL,
  type HeldOut,
} from '../../../app/studies/config.ts';
import { ROW_SETTINGS } from '../../../app/studies/sequences/settings.ts';
import { SPLIT_BY } from '../../../app/studies/splits/rule.ts';
import { parseNumber } from '../../text.ts';
import {
  compares,
  DEFAULT_BUDGETS,
  DEFAULT_PERCENT,
  type Draft,
  GAMMA,
  hasSequences,
  impliedValue,
  learnersOf,
  ownParameters,
  parameterField,
  registryOf,
  targetOfDraft,
} from './draft.ts';
import { areTables, dataOf } from './more-data.ts';
import { sweepOf, sweepsBudget } from './sweep.ts';

const parsePercent = (text: string) => parseNumber(text.replace('%', ''));

function valueOf(parameter: Parameter, text: string, field: string, subject: string): ParameterValue {
  const word = parameter.words?.find((own) => own === text.trim().toLowerCase());
  const value = word ?? (parameter.kind === 'number' ? parseNumber(text) : text.trim() || null);
  if (value === null || parameter.accepts(value)) return value;
  throw new InputError(`${subject} must be ${parameter.expects}.`, field);
}

/** Empty fields are left out, so that they take their defaults or are tuned. */
function choiceOf(name: string, draft: Draft): LearnerChoice {
  const { title, parameters: defined } = findLearner(name, registryOf(draft));
  const typed = (key: string, parameter: Parameter, label = parameter.title) =>
    valueOf(parameter, draft.parameters[name]?.[key] ?? '', parameterField(name, key), `${title}: ${label}`);
  const values = ownParameters(name, draft).map(([key, parameter]) => [
    key,
    typed(key, parameter) ?? impliedValue(parameter, draft.order) ?? null,
  ]);
  if (defined.budget && !sweepsBudget(draft))
    values.push(['budget', valueOf(defined.budget, draft.budget, 'budget', defined.budget.title)]);
  const gamma = compares(draft.mode) ? typed('gamma', GAMMA, 'Own gamma') : null;
  const parameters = Object.fromEntries(values.filter(([, value]) => value !== null));
  return { name, parameters, ...(gamma !== null && { gamma: Number(gamma) }) };
}

export function heldOutOf({ heldOut, percent, folds }: Draft): HeldOut {
  if (heldOut === 'none') return { kind: 'none' };
  if (heldOut === 'folds') return { kind: 'folds', folds: parseNumber(folds) ?? DEFAULT_INCREMENTAL.folds };
  if (typeof heldOut === 'number') return { kind: 'dataset' };
  const share = (parsePercent(percent) ?? DEFAULT_PERCENT) / 100;
  if (share > 0 && share < 1) return { kind: heldOut, share };
  throw new InputError('The share must be above 0 and below 100.', 'share');
}

/** A table that is run in the file's order is in the order of time. */
export const splitByOf = (draft: Draft) =>
  draft.splitBy ?? (draft.order === 'file' && areTables(draft) ? SPLIT_BY.fileOrder : null);

export function intervalOf(typed: string): { interval?: number } {
  const percent = parsePercent(typed);
  if (percent === null) return {};
  if (percent >= 1 && percent <= 99.9) return { interval: Number((percent / 100).toPrecision(12)) };
  throw new InputError('The interval must be from 1 to 99.9 per cent.', 'interval');
}

export function streamOf({ delay, labelPercent, testCurve, heldOut }: Draft) {
  const labelShare = (parsePercent(labelPercent) ?? 100) / 100;
  if (!(labelShare > 0 && labelShare <= 1)) {
    throw new InputError('The share must be above 0 and at most 100.', 'labelShare');
  }
  return { delay: parseNumber(delay) ?? 0, labelShare, testCurve: testCurve && heldOut !== 'none' };
}

export const passesOf = ({ passes }: Draft) => parseNumber(passes) ?? 1;

function decisionOf({ positive, missCost, threshold, intervalPercent }: Draft) {
  const numbers = { missCost: parseNumber(missCost), threshold: parseNumber(threshold) };
  return { positive, ...numbers, ...intervalOf(intervalPercent) };
}

/** In place of the settings that are for single rows, which the form keeps for other data. */
function sequenceSettings(draft: Draft) {
  const unused = Object.fromEntries(ROW_SETTINGS.map((key) => [key, DEFAULT_COMPARISON[key]]));
  return { ...unused, sequences: { passes: passesOf(draft), rowByRow: draft.rowByRow } };
}

function comparisonSettings(draft: Draft) {
  const { tune, slowMotion, metric, calibrate } = draft;
  return {
    ...{ ...DEFAULT_COMPARISON, tune, slowMotion, metric, calibrate },
    ...(hasSequences(draft) ? {} : streamOf(draft)),
    ...(draft.regret && !hasSequences(draft) && targetOfDraft(draft) === 'classes' && { regret: true }),
    test: heldOutOf(draft),
    repeats: parseNumber(draft.repeats) ?? DEFAULT_COMPARISON.repeats,
    sweep: sweepOf(draft),
    budgets: sweepsBudget(draft)
      ? [...new Set(parseCounts(draft.budgets.trim() || DEFAULT_BUDGETS, 'budgets'))]
      : [],
    ...decisionOf(draft),
    ...(hasSequences(draft) && sequenceSettings(draft)),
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

/** A bare number counts vectors. */
export const isInBytes = ({ budget }: Draft) => /\d\s*[bkm]/i.test(budget);

function fitSettings(draft: Draft) {
  const { without, splitBy } = draft;
  const sizes = isInBytes(draft) ? parseSizes(draft.budget) : [];
  return {
    ...{ ...DEFAULT_FIT, without, with: draft.with, splitBy },
    test: heldOutOf(draft),
    ...decisionOf(draft),
    seed: parseNumber(draft.seed) ?? DEFAULT_FIT.seed,
    sizes,
    within: (sizes.length > 1 ? parseNumber(draft.within) : null) ?? DEFAULT_FIT.within,
    learners: [choiceOf(fit.name, sizes.length ? { ...draft, budget: '' } : draft)],
  };
}

/** Throws an InputError that names the field at fault. Fields that are not on show take their defaults. */
export function configOf(draft: Draft): Config {
  const { scale, order } = draft;
  const isBenchmark = dataOf(draft).length > 1;
  if (draft.mode === 'fit') return checked(configSchema, fitSettings(draft));
  const own = draft.mode === 'incremental' ? incrementalSettings(draft) : comparisonSettings(draft);
  return checked(configSchema, {
    ...{ ...own, scale, order, splitBy: splitByOf(draft), ...(isBenchmark && { kind: 'benchmark' }) },
    kernel: {
      ...own.kernel,
      type: draft.kernel,
      ...(draft.kernel === 'gaussian' && draft.lowPrecision && { lowPrecision: true }),
      ...Object.fromEntries(
        KERNELS[draft.kernel].uses.map((key) => [key, parseNumber(draft[key]) ?? own.kernel[key]]),
      ),
    },
    seed: parseNumber(draft.seed) ?? own.seed,
    learners: learnersOf(draft).map((name) => choiceOf(name, draft)),
  });
}
