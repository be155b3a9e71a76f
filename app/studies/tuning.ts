// Successive halving (Jamieson and Talwalkar 2016): try every setting on a few rows, and the better half on twice as many.
import { InputError } from '../core/errors.ts';
import type { LabelledExample } from '../core/example.ts';
import type { Encoding } from '../data/encoding/schema.ts';
import { type Kernel, KERNELS } from '../engine/kernel.ts';
import { definitionOf } from '../learners/choice.ts';
import type { Registry } from '../learners/kit/learner.ts';
import type { ParameterValues } from '../learners/kit/parameters.ts';
import { lossOf, type Metric } from '../metrics/metric.ts';
import type { Head } from '../models/head.ts';
import type { LearnerChoice } from '../models/history.ts';
import type { Trial } from './experiment.ts';
import { roundGamma } from './default-gamma.ts';
import { ProgressiveRun, type RunContext } from './progressive.ts';
import type { LearnerAndKernel, RunSettings } from './trainers/trainer.ts';

/** Multiples of the default. Data with a fine structure wants a much narrower kernel, and little wants a much wider. */
const GAMMA_FACTORS = [1, 2, 0.5, 4, 0.25, 8, 0.1, 16, 32, 64];
const FEWEST_ROWS = 1000;
const MOST_ROWS = 50_000;
/** A learner that solves in chunks must predict some rows, so a trial makes at least this many chunks. */
const TRIAL_CHUNKS = 4;
const ROWS_PER_PAUSE = 125;

/** Every combination of what the user left open, the defaults first. */
export function openTrials(
  choice: LearnerChoice,
  kernel: Kernel,
  gammaIsGiven: boolean,
  registry: Registry,
): Trial[] {
  let combinations: ParameterValues[] = [{}];
  const { parameters: own, inPlaceOfKernel } = definitionOf(choice, registry);
  const declared = Object.entries(own);
  const given = declared.filter(([key]) => (choice.parameters[key] ?? null) !== null);
  const settled = new Set(given.flatMap(([key, { replaces }]) => [key, replaces]));
  for (const [key, parameter] of declared) {
    if (!parameter.candidates || settled.has(key)) continue;
    const values = [...new Set([parameter.default, ...parameter.candidates])];
    combinations = combinations.flatMap((others) => values.map((value) => ({ ...others, [key]: value })));
  }
  const tunesGamma =
    !gammaIsGiven &&
    !inPlaceOfKernel &&
    choice.gamma === undefined &&
    KERNELS[kernel.type].uses.includes('gamma');
  const gammas = tunesGamma
    ? GAMMA_FACTORS.map((factor) => roundGamma(factor * kernel.gamma))
    : [choice.gamma ?? kernel.gamma];
  return gammas.flatMap((gamma) =>
    combinations.map((parameters) => ({ gamma, parameters, rows: 0, score: null })),
  );
}

export function applyTrial<Base extends LearnerAndKernel>(base: Base, trial: Trial): Base {
  const learner = { ...base.learner, parameters: { ...base.learner.parameters, ...trial.parameters } };
  return { ...base, learner, kernel: { ...base.kernel, gamma: trial.gamma } };
}

type TrialData = { encoding: Encoding; examples: readonly LabelledExample[]; metric: Metric };

/**
 * Judges an online learner on the later half of the examples: counting the earlier half would favour the settings
 * that start fastest. A batch learner is cross-validated on them. The score is null if the settings cannot run.
 */
export function* trySettings(
  settings: RunSettings & { head: Head },
  { encoding, examples, metric }: TrialData,
  context: RunContext,
): Generator<void, Trial['score']> {
  try {
    const run = new ProgressiveRun(settings, encoding, {
      ...context,
      mostRowsPerSolve: Math.ceil(examples.length / TRIAL_CHUNKS),
    });
    const half = examples.length >> 1;
    for (const part of [examples.slice(0, half), examples.slice(half)]) {
      run.judgeAfresh(metric);
      for (let start = 0; start < part.length; start += ROWS_PER_PAUSE)
        yield* run.learn(part.slice(start, start + ROWS_PER_PAUSE));
    }
    yield* run.crossValidate();
    return run.scores()[metric.name];
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** Yields all the trials, the best first, after each round. `measure` tries some of them on that many rows. */
export async function* successiveHalving(
  open: Trial[],
  trainingRows: number,
  metric: Metric,
  measure: (trials: Trial[], rows: number) => Promise<Trial['score'][]>,
): AsyncGenerator<{ trials: Trial[]; fraction: number }> {
  const byMerit = (a: Trial, b: Trial) =>
    b.rows - a.rows || lossOf(metric, a.score) - lossOf(metric, b.score) || 0;
  let trials = open;
  const mostRows = Math.min(trainingRows, MOST_ROWS);
  const rounds = Math.ceil(Math.log2(open.length));
  for (let left = rounds; left > 0; left--) {
    const rows = Math.min(mostRows, Math.max(FEWEST_ROWS, Math.ceil(mostRows / 2 ** (left - 1))));
    if (rows === trials[0].rows) continue;
    const scores = await measure(trials.slice(0, 2 ** left), rows);
    trials = trials
      .map((trial, i) => (i < scores.length ? { ...trial, rows, score: scores[i] } : trial))
      .sort(byMerit);
    yield { trials, fraction: 1 - (left - 1) / rounds };
  }
}
