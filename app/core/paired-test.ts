import jStat from 'jstat';
import { mean, standardDeviation } from './statistics.ts';

/** A test with a p-value below this shows a difference. */
export const SIGNIFICANCE = 0.05;

export interface PairedTest {
  /** The mean of a − b. */
  difference: number;
  /** Its 95% confidence interval. */
  low: number;
  high: number;
  /** Two-sided. */
  p: number;
}

/**
 * Student's paired t-test. One pair shows nothing: its interval is infinite and its p is 1.
 *
 * Folds share training rows, so their results vary less than independent ones would. Give `testToTraining`, the ratio of
 * test rows to training rows (1 / (k − 1) for k folds), to widen the variance as Nadeau and Bengio (2003) do.
 */
export function pairedTest(a: readonly number[], b: readonly number[], testToTraining = 0): PairedTest {
  const differences = a.map((value, i) => value - b[i]);
  const difference = mean(differences);
  const freedom = differences.length - 1;
  if (freedom < 1) return { difference, low: -Infinity, high: Infinity, p: 1 };
  const standardError = standardDeviation(differences) * Math.sqrt(1 / differences.length + testToTraining);
  if (standardError === 0) return { difference, low: difference, high: difference, p: difference ? 0 : 1 };
  const reach = jStat.studentt.inv(1 - SIGNIFICANCE / 2, freedom) * standardError;
  const p = 2 * jStat.studentt.cdf(-Math.abs(difference) / standardError, freedom);
  return { difference, low: difference - reach, high: difference + reach, p };
}
