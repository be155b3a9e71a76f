// Successive halving (Jamieson and Talwalkar 2016): try every setting on a few rows, and the better half on twice as many.
import type { LabelledExample } from '../core/example.ts';
import { type Kernel, KERNELS } from '../engine/kernel.ts';
import { InputError } from '../core/errors.ts';
import { findLearner, type LearnerChoice } from '../learners/choice.ts';
import type { ParameterValues } from '../learners/kit/parameters.ts';
import type { Trial } from './experiment.ts';
import { roundGamma } from './kernel-fit.ts';
import { createTrainer, type Recipe } from './trainers/create.ts';

/** Multiples of the default. Data with a fine structure wants a much narrower kernel, and little wants a much wider. */
const GAMMA_FACTORS = [1, 2, 0.5, 4, 0.25, 8, 0.1, 16, 32, 64];
const FEWEST_ROWS = 1000;
const MOST_ROWS = 50_000;
/** A learner that solves in chunks must predict some rows, so a trial makes at least this many chunks. */
const TRIAL_CHUNKS = 4;

/** Every combination of what the user left open, the defaults first. */
export function openTrials(choice: LearnerChoice, kernel: Kernel, gammaIsGiven: boolean): Trial[] {
  let combinations: ParameterValues[] = [{}];
  const declared = Object.entries(findLearner(choice.name).parameters);
  const given = declared.filter(([key]) => (choice.parameters[key] ?? null) !== null);
  const settled = new Set(given.flatMap(([key, { replaces }]) => [key, replaces]));
  for (const [key, parameter] of declared) {
    if (!parameter.candidates || settled.has(key)) continue;
    const values = [...new Set([parameter.default, ...parameter.candidates])];
    combinations = combinations.flatMap((others) => values.map((value) => ({ ...others, [key]: value })));
  }
  const tunesGamma = !gammaIsGiven && KERNELS[kernel.type].uses.includes('gamma');
  const gammas = tunesGamma
    ? GAMMA_FACTORS.map((factor) => roundGamma(factor * kernel.gamma))
    : [kernel.gamma];
  return gammas.flatMap((gamma) =>
    combinations.map((parameters) => ({ gamma, parameters, rows: 0, mistakeRate: null })),
  );
}

export function applyTrial<Base extends Pick<Recipe, 'learner' | 'kernel'>>(base: Base, trial: Trial): Base {
  const learner = { ...base.learner, parameters: { ...base.learner.parameters, ...trial.parameters } };
  return { ...base, learner, kernel: { ...base.kernel, gamma: trial.gamma } };
}

/**
 * The online mistake rate over the later half of the examples: counting the earlier half would favour the settings
 * that start fastest. Null if the settings cannot run.
 */
export function* runTrial(recipe: Recipe, examples: readonly LabelledExample[], memoryLimit: number) {
  const half = examples.length >> 1;
  try {
    const trainer = createTrainer(recipe, Math.ceil(examples.length / TRIAL_CHUNKS));
    const counts: number[] = [];
    for (const part of [examples.slice(0, half), examples.slice(half)]) {
      for (let start = 0; start < part.length; start += FEWEST_ROWS / 8) {
        yield* trainer.learn(part.slice(start, start + FEWEST_ROWS / 8));
        if (trainer.bytes > memoryLimit) return null;
        yield 0;
      }
      counts.push(trainer.mistakes ?? 0);
    }
    return (counts[1] - counts[0]) / (examples.length - half);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

const byMerit = (a: Trial, b: Trial) => b.rows - a.rows || (a.mistakeRate ?? 2) - (b.mistakeRate ?? 2);

/** Yields all the trials, the best first, after each round. `measure` gives the trials' rates on that many rows. */
export async function* halve(
  open: Trial[],
  trainingRows: number,
  measure: (trials: Trial[], rows: number) => Promise<(number | null)[]>,
): AsyncGenerator<{ trials: Trial[]; fraction: number }> {
  let trials = open;
  const mostRows = Math.min(trainingRows, MOST_ROWS);
  const rounds = Math.ceil(Math.log2(open.length));
  for (let left = rounds; left > 0; left--) {
    const rows = Math.min(mostRows, Math.max(FEWEST_ROWS, Math.ceil(mostRows / 2 ** (left - 1))));
    if (rows === trials[0].rows) continue;
    const rates = await measure(trials.slice(0, 2 ** left), rows);
    trials = trials
      .map((trial, i) => (i < rates.length ? { ...trial, rows, mistakeRate: rates[i] } : trial))
      .sort(byMerit);
    yield { trials, fraction: 1 - (left - 1) / rounds };
  }
}
