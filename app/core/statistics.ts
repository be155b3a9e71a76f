export interface Spread {
  mean: number;
  /** Over the repeats; 0 for a single one. */
  sd: number;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The value that has that share of the others below it. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return Float64Array.from(values).sort()[Math.floor(share * values.length)];
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** How many of how many rows. */
export type Proportion = [count: number, total: number];

/** The log of the likelihood ratio of two different shares against one, which is half the G statistic. */
export function evidenceOf(some: Proportion, others: Proportion): number {
  const pooled = (some[0] + others[0]) / (some[1] + others[1]);
  const term = (count: number, expected: number) => (count > 0 ? count * Math.log(count / expected) : 0);
  const terms = [some, others].map(
    ([count, total]) => term(count, total * pooled) + term(total - count, total * (1 - pooled)),
  );
  return sum(terms);
}

/** Of a sample, so divided by n − 1. It is 0 for a single value. */
export function standardDeviation(values: readonly number[]): number {
  if (values.length < 2) return 0;
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}
