import { expect, test } from 'vitest';
import { spell } from '../../app/core/message.ts';
import { LEARNERS } from '../../app/learners/registry.ts';
import { errorRate } from '../../app/metrics/error.ts';
import { measureOf } from '../../app/studies/measure.ts';
import { smallestWithin, summariseRuns } from '../../app/studies/comparison.ts';
import { DEFAULT_COMPARISON } from '../../app/studies/config.ts';
import { defaultGamma, degeneracyWarning } from '../../app/studies/default-gamma.ts';
import { openTrials, successiveHalving } from '../../app/studies/tuning.ts';
import { clusters, kernelOf } from '../support/examples.ts';

const runsOf = (variant, budget, mistakeCounts) =>
  mistakeCounts.map((mistakes, repeat) => ({
    ...{ variant, repeat, learner: { name: 'rbp', parameters: { budget } }, status: 'finished', test: null },
    ...{ examples: 1000, metrics: { error: mistakes / 1000 }, size: budget, bytes: 0, trainSeconds: 0 },
  }));

const sweep = summariseRuns({
  config: DEFAULT_COMPARISON,
  runs: [
    ...runsOf(0, 10, [300, 330, 310]),
    ...runsOf(1, 50, [203, 222, 216]),
    ...runsOf(2, 500, [200, 220, 210]),
  ],
});

test('a table row has the mean and deviation of its repeats, and a paired test against the best', () => {
  expect(sweep.map(({ isBest }) => isBest)).toEqual([false, false, true]);
  expect(sweep[2].title).toBe('Random Budget Perceptron (budget 500)');
  expect(sweep[2].score).toEqual({ mean: expect.closeTo(0.21, 12), sd: expect.closeTo(0.01, 12) });
  expect(sweep[0].versusBest.difference).toBeCloseTo(0.31 / 3, 12);
  expect(sweep[0].versusBest.p).toBeLessThan(0.01);
});

test('the smallest model within some points of the best', () => {
  expect(
    [0, 0.5, 20].map((points) => smallestWithin(sweep, measureOf(DEFAULT_COMPARISON), points).budget),
  ).toEqual([500, 50, 10]);
});

test('the default gamma follows the data’s scale, and a degenerate one is warned of', () => {
  const sample = clusters({ rows: 200, features: 10 });
  const gamma = defaultGamma('gaussian', sample);
  const tenfold = sample.map((x) => ({ ...x, values: x.values.map((value) => 10 * value) }));
  expect(defaultGamma('gaussian', tenfold)).toBeCloseTo(gamma / 100, 12);
  const warningAt = (factor) => degeneracyWarning(kernelOf('gaussian', { gamma: factor * gamma }), sample);
  expect(warningAt(1)).toBeUndefined();
  expect(spell(warningAt(1e3))).toMatch(/near 0/);
  expect(spell(warningAt(1e-4))).toMatch(/near 1/);
});

test('tuning tries only what the user left open', () => {
  const kernel = kernelOf('gaussian');
  expect(openTrials({ name: 'pa1', parameters: { C: 2 } }, kernel, true, LEARNERS)).toHaveLength(1);
  expect(
    openTrials({ name: 'pa1', parameters: {} }, kernel, true, LEARNERS).map(({ parameters }) => parameters.C),
  ).toEqual([1, 0.1, 10]);
  expect(
    openTrials({ name: 'perceptron', parameters: {} }, kernelOf('linear'), false, LEARNERS),
  ).toHaveLength(1);
});

test('successive halving gives the better half twice the rows', async () => {
  const open = Array.from({ length: 8 }, (_, gamma) => ({
    gamma,
    parameters: {},
    rows: 0,
    score: null,
  }));
  const rounds = [];
  const measure = async (trials, rows) => {
    rounds.push([trials.length, rows]);
    return trials.map(({ gamma }) => (gamma ? Math.abs(gamma - 5) / 10 : null));
  };
  const { trials } = (await Array.fromAsync(successiveHalving(open, 16_000, errorRate, measure))).at(-1);
  expect(rounds).toEqual([
    [8, 4000],
    [4, 8000],
    [2, 16_000],
  ]);
  expect([trials[0].gamma, trials.at(-1).gamma]).toEqual([5, 0]);
});
