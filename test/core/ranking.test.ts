// The expected figures come from SciPy 1.17: rankdata, friedmanchisquare, studentized_range and wilcoxon by permutation.
import { expect, test } from 'vitest';
import {
  cliquesOf,
  criticalDifference,
  holm,
  rankLearners,
  ranksOf,
  signedRankTest,
} from '../../app/core/ranking.ts';

const ERRORS = [
  [12, 15, 14, 19],
  [31, 30, 36, 38],
  [5, 5, 9, 7],
  [22, 27, 25, 33],
  [8, 11, 11, 11],
  [40, 46, 38, 52],
  [17, 24, 21, 30],
  [3, 11, 12, 2],
  [26, 35, 31, 41],
  [14, 24, 20, 28],
].map((row) => row.map((percent) => percent / 100));

const near = (values) => values.map((value) => expect.closeTo(value, 6));

test('equal results share a rank, however they were rounded', () => {
  expect(ranksOf([0.3, 0.1 + 0.2, 0.05, 0.9])).toEqual([2.5, 2.5, 1, 4]);
});

test('ten data sets with ties give the worked ranks and tests', () => {
  const { averageRanks, friedman, criticalDifference, pairwise } = rankLearners(ERRORS);
  expect(averageRanks).toEqual(near([1.35, 2.65, 2.5, 3.5]));
  expect([friedman.statistic, friedman.p, criticalDifference]).toEqual(
    near([14.8105263, 0.0019859, 1.4832312]),
  );
  expect(pairwise.map(({ pair }) => pair.join(''))).toEqual(['02', '01', '03', '21', '23', '13']);
  expect(pairwise[1]).toMatchObject({ wins: 8, ties: 1, losses: 1 });
  expect(pairwise.map(({ p }) => 512 * p)).toEqual(near([3, 4, 2, 224, 70, 70]));
  expect(pairwise.map(({ adjustedP }) => 512 * adjustedP)).toEqual(near([15, 16, 12, 224, 210, 210]));
});

test('learners that always tie show no difference', () => {
  const { friedman, pairwise } = rankLearners([
    [0.1, 0.1],
    [0, 0],
  ]);
  expect([friedman, pairwise[0].adjustedP]).toEqual([{ statistic: 0, p: 1 }, 1]);
});

test.each([
  [2, 1.959964],
  [5, 2.727774],
  [10, 3.163684],
  [25, 3.657861],
])("Nemenyi's critical value for %i learners is %f", (k, q) => {
  expect(criticalDifference(k, 30) / Math.sqrt((k * (k + 1)) / (6 * 30))).toBeCloseTo(q, 5);
});

test('winning everywhere has the chance of that many heads or tails in a row', () => {
  expect(signedRankTest(Array.from({ length: 40 }, (_, i) => i + 1))).toBe(2 ** -39);
});

test("Holm's correction never falls as p rises, and stops at 1", () => {
  expect(holm([0.04, 0.01, 0.03, 0.01, 0.6, 0.7])).toEqual(near([0.12, 0.06, 0.12, 0.06, 1, 1]));
});

test('a clique inside another is left out, and so is a lone learner', () => {
  expect(cliquesOf([1, 1.5, 2, 2.8, 5], 1.2)).toEqual([
    [0, 2],
    [2, 3],
  ]);
});
