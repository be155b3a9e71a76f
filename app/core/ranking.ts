// Comparing learners over many data sets, by ranks (Demšar 2006).
import jStat from 'jstat';
import { SIGNIFICANCE } from './paired-test.ts';
import { mean, sum } from './statistics.ts';

export interface PairwiseTest {
  /** The positions of the two learners. The first has the better average rank. */
  pair: [number, number];
  /** On how many data sets the first does better, as well, and worse. */
  wins: number;
  ties: number;
  losses: number;
  /** Of Wilcoxon's signed-rank test, two-sided. */
  p: number;
  /** With Holm's correction for the number of pairs. */
  adjustedP: number;
}

export interface Ranking {
  /** 1 is the best. */
  averageRanks: number[];
  friedman: { statistic: number; p: number };
  /** Average ranks that are this far apart differ by Nemenyi's test. */
  criticalDifference: number;
  pairwise: PairwiseTest[];
}

/** Equal results that were added up in different orders must still tie. */
const rounded = (value: number) => Number(value.toPrecision(10));

const countOf = (values: readonly number[], holds: (value: number) => boolean) => values.filter(holds).length;

/** The lowest value has rank 1. Equal values share the mean of their ranks. */
export function ranksOf(values: readonly number[]): number[] {
  const all = values.map(rounded);
  return all.map(
    (own) => (countOf(all, (other) => other < own) + countOf(all, (other) => other <= own) + 1) / 2,
  );
}

/** Friedman's chi-squared, corrected for ties. `ranks` has a row for each data set. */
function friedmanTest(ranks: number[][], averageRanks: number[]): Ranking['friedman'] {
  const freedom = averageRanks.length - 1;
  const variance = (values: number[]) => mean(values.map((rank) => (rank - 1 - freedom / 2) ** 2));
  const statistic = (ranks.length * freedom * variance(averageRanks)) / variance(ranks.flat()) || 0;
  return { statistic, p: 1 - jStat.chisquare.cdf(statistic, freedom) };
}

export function criticalDifference(learners: number, datasets: number): number {
  const studentizedRange = jStat.tukey.inv(1 - SIGNIFICANCE, learners, Infinity);
  return studentizedRange * Math.sqrt((learners * (learners + 1)) / (12 * datasets));
}

/** Wilcoxon's two-sided p-value, exact over all the ways to sign the ranks. Differences of 0 are dropped. */
export function signedRankTest(differences: readonly number[]): number {
  const signed = differences.filter(Boolean);
  // Doubled, so that tied ranks are whole numbers too.
  const ranks = ranksOf(signed.map(Math.abs)).map((rank) => 2 * rank);
  const positive = sum(ranks.filter((_, i) => signed[i] > 0));
  let chanceOfSum = [1, ...Array<number>(Math.min(positive, sum(ranks) - positive)).fill(0)];
  for (const rank of ranks) chanceOfSum = chanceOfSum.map((own, i, all) => (own + (all[i - rank] ?? 0)) / 2);
  return Math.min(1, 2 * sum(chanceOfSum));
}

/** Holm's step-down correction. The p-values keep their order. */
export function holm(pValues: readonly number[]): number[] {
  const ascending = pValues.toSorted((a, b) => a - b);
  const scaled = ascending.map((p, i) => Math.min(1, p * (ascending.length - i)));
  return pValues.map((p) => Math.max(...scaled.slice(0, ascending.indexOf(p) + 1)));
}

/** The learners' positions, from the best average rank to the worst. */
export function bestFirst(averageRanks: readonly number[]): number[] {
  return [...averageRanks.keys()].sort((a, b) => averageRanks[a] - averageRanks[b]);
}

function pairwiseTests(scores: number[][], order: number[]): PairwiseTest[] {
  const tests = order.flatMap((first, place) =>
    order.slice(place + 1).map((second) => {
      const gaps = scores.map((row) =>
        rounded(row[second]) === rounded(row[first]) ? 0 : row[second] - row[first],
      );
      const [wins, ties, losses] = [1, 0, -1].map((sign) => countOf(gaps, (gap) => Math.sign(gap) === sign));
      const pair: PairwiseTest['pair'] = [first, second];
      return { pair, wins, ties, losses, p: signedRankTest(gaps) };
    }),
  );
  const adjusted = holm(tests.map(({ p }) => p));
  return tests.map((test, i) => ({ ...test, adjustedP: adjusted[i] }));
}

/** `scores` has a row for each data set and a column for each of two or more learners. Lower is better. */
export function rankLearners(scores: number[][]): Ranking {
  const ranks = scores.map(ranksOf);
  const averageRanks = ranks[0].map((_, learner) => mean(ranks.map((row) => row[learner])));
  return {
    averageRanks,
    friedman: friedmanTest(ranks, averageRanks),
    criticalDifference: criticalDifference(averageRanks.length, scores.length),
    pairwise: pairwiseTests(scores, bestFirst(averageRanks)),
  };
}

/** The longest stretches of ascending ranks that span less than the critical difference, as first and last places. */
export function cliquesOf(ascending: readonly number[], difference: number): [first: number, last: number][] {
  const ends = ascending.map((rank) => ascending.findLastIndex((other) => other - rank < difference));
  return ends.flatMap((last, first) => (last > first && last !== ends[first - 1] ? [[first, last]] : []));
}
