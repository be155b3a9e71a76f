// From the options of `createModel` to a run that has seen nothing yet.
import { z } from 'zod';
import { checked, InputError } from '../core/errors.ts';
import { spellAll } from '../core/message.ts';
import { isNumeric, type Target, TARGET_NAMES, targetIn, TARGETS } from '../core/target.ts';
import { type Encoding, plainEncoding, type Scale } from '../data/encoding/schema.ts';
import { MAX_CLASSES } from '../data/limits.ts';
import { sortNames } from '../data/names.ts';
import { quote } from '../data/wording.ts';
import type { Kernel, KernelType } from '../engine/kernel.ts';
import { completeChoice } from '../learners/choice.ts';
import type { LearnerDefinition, Registry } from '../learners/kit/learner.ts';
import { checkNoClash } from '../learners/outline.ts';
import { learnersOfPlugin, type Plugin } from '../learners/plugin.ts';
import { LEARNERS } from '../learners/registry.ts';
import { registryFor } from '../learners/sequences/registry.ts';
import { type Deciding, decidingShape } from '../models/decision.ts';
import { checkWishes, decidedHead, type Head } from '../models/head.ts';
import { PLAIN_NUMBER_HEAD } from '../models/number-head.ts';
import { type ComparisonConfig, configSchema, DEFAULT_COMPARISON } from '../studies/config.ts';
import { kindOf } from '../studies/kinds/registry.ts';
import { headFor, prepare } from '../studies/preflight.ts';
import { ProgressiveRun } from '../studies/progressive.ts';
import { SequenceRun } from '../studies/sequences/run.ts';
import { Data } from './data.ts';
import type { LiveRun } from './live-model.ts';
import { contextOf } from './train-options.ts';

export interface DecisionOptions {
  /** The class to find, of two. Left out, it is one with a name such as yes, or the rarer one of `data`, or the second. */
  positive?: string | number;
  /** A missed positive costs this many false alarms. */
  missCost?: number;
  /** The positive class is named from this probability on. */
  threshold?: number;
  /** The share of rows that a number's interval should hold. 0.9 by default. */
  interval?: number;
}

export interface ModelOptions extends DecisionOptions {
  /** A built-in learner's name, or your own learner. */
  learner?: string | LearnerDefinition | Plugin;
  /** `'number'` for a model that predicts one. With `data`, it follows from that. */
  target?: Target;
  /** The classes, for a model that takes feature vectors as they are given. */
  classes?: readonly (string | number)[];
  /** Or training data, from which the classes, the columns, their scaling and gamma are taken. It is not learned yet. */
  data?: Data;
  /** With `classes`: it labels whole sequences. With `data`, that follows from how the data was read. */
  sequences?: boolean;
  /** For sequences: it learns no transitions, to show what they are worth. */
  rowByRow?: boolean;
  scale?: Scale;
  kernel?: KernelType;
  /** Left out, it is taken from `data`, or else is 1. */
  gamma?: number;
  degree?: number;
  coef0?: number;
  /** Rounds features finely, which makes the Gaussian kernel faster on wide, dense rows. */
  lowPrecision?: boolean;
  seed?: number;
  /** The model gives probabilities. */
  calibrate?: boolean;
  /** Any other key is a parameter of the learner, such as `budget` or `C`. */
  [parameter: string]: unknown;
}

/** Stands for the file of a learner that a program hands over. */
export const OWN_PROGRAM = 'of your program';

/** The built-in learners, after the program's own. */
export function registryWith(own: readonly (LearnerDefinition | Plugin)[]): Registry {
  const learners = own.flatMap((learner) => learnersOfPlugin(learner, OWN_PROGRAM));
  learners.forEach((learner, i) => checkNoClash(learner, [...LEARNERS, ...learners.slice(0, i)], []));
  return [...learners, ...LEARNERS];
}

export function decidingOf({ positive, ...numbers }: DecisionOptions): Deciding {
  return checked(z.strictObject(decidingShape), {
    ...numbers,
    positive: positive === undefined ? null : String(positive),
  });
}

function encodingOfClasses(classes: unknown): Encoding {
  const fault =
    'Give two or more classes, such as classes: ["no", "yes"], or target: "number", or give data.';
  const name = z.union([z.string(), z.number()], fault);
  const names = checked(z.array(name, fault).min(2, fault).max(MAX_CLASSES), classes).map(String);
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice !== undefined) throw new InputError(`The class ${quote(twice)} is given twice.`, 'classes');
  return plainEncoding(sortNames(names));
}

/** The options as the checked settings of a comparison. Any key that it lacks is a parameter of the learner. */
function configOf(options: Record<string, unknown>, name: string): ComparisonConfig {
  const { kernel: usual, ...defaults } = DEFAULT_COMPARISON;
  const { kernel = usual.type, gamma = null, degree = usual.degree, coef0 = usual.coef0, ...rest } = options;
  const {
    scale = defaults.scale,
    seed = defaults.seed,
    calibrate = false,
    lowPrecision = false,
    ...parameters
  } = rest;
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  const unfit = given.find(
    ([, value]) => value !== null && typeof value !== 'string' && !Number.isFinite(value),
  );
  if (unfit) throw new InputError(`${unfit[0]} cannot be ${String(unfit[1])}.`, unfit[0]);
  const learners = [{ name, parameters: Object.fromEntries(given) }];
  const own = {
    kernel: { type: kernel, gamma, degree, coef0, ...(lowPrecision !== false && { lowPrecision }) },
    scale,
    seed,
    calibrate,
    learners,
  };
  return checked(configSchema, { ...defaults, ...own }) as ComparisonConfig;
}

export function startRun(options: ModelOptions): { run: LiveRun; warnings: string[] } {
  const {
    data,
    sequences = data instanceof Data && data.description.sequence !== undefined,
    rowByRow = false,
    learner = registryFor({ sequences }, LEARNERS)[0].name,
    classes,
    positive,
    missCost,
    threshold,
    interval,
    target,
    ...others
  } = options;
  checked(z.object({ target: z.enum(TARGETS).optional() }), { target });
  if (sequences && (typeof learner !== 'string' || target === 'number'))
    throw new InputError('Sequences are labelled with classes, by the learner pa1 or perceptron.', 'learner');
  if (rowByRow && !sequences) throw new InputError('rowByRow is for sequences.', 'rowByRow');
  const registry = registryFor({ sequences }, registryWith(typeof learner === 'string' ? [] : [learner]));
  const config = {
    ...configOf(others, typeof learner === 'string' ? learner : registry[0].name),
    ...decidingOf({ positive, missCost, threshold, interval }),
    ...(sequences && { sequences: { passes: 1, rowByRow: false } }),
  };
  const choice = completeChoice({ ...config.learners[0], ...(rowByRow && { rowByRow }) }, registry);
  const start = (settled: { kernel: Kernel; head: Head }, encoding: Encoding) => {
    const settings = { ...settled, learner: choice, seed: config.seed };
    return sequences
      ? new SequenceRun(settings, { sequence: 'sequence', ...encoding })
      : new ProgressiveRun(settings, encoding, contextOf(registry));
  };
  if (data) {
    if (!(data instanceof Data)) throw new InputError('data must be what readData gives.', 'data');
    if (target && target !== targetIn(data.description))
      throw new InputError(
        `The data’s label was read as ${TARGET_NAMES[targetIn(data.description)]}. Give readData the target "${target}" too.`,
        'target',
      );
    const { preflight, encoding } = prepare(config, { training: data.rows, test: null }, registry);
    return { run: start(preflight, encoding), warnings: spellAll(preflight.warnings) };
  }
  if (!['auto', 'none'].includes(config.scale))
    throw new InputError('Scaling is fitted on training rows, so it needs data.', 'scale');
  checkWishes(target ?? 'classes', config);
  if (target === 'number' && classes)
    throw new InputError('A number has no classes. Leave them out.', 'classes');
  const encoding = target === 'number' ? plainEncoding([]) : encodingOfClasses(classes);
  const head = isNumeric(encoding)
    ? decidedHead(PLAIN_NUMBER_HEAD, config, encoding, [])
    : headFor(config, encoding, [0, 0]);
  const kernel = { ...config.kernel, gamma: config.kernel.gamma ?? 1 };
  return { run: start({ kernel, head }, encoding), warnings: kindOf(config).cautions(config, registry) };
}
