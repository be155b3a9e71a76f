const CONFIDENCE = 0.95;
const BISECTIONS = 60;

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

/** Of a sample, so divided by n − 1. It is 0 for a single value. */
export function standardDeviation(values: readonly number[]): number {
  if (values.length < 2) return 0;
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

/** P(|T| ≤ √freedom·tan angle) for Student's T, which for whole degrees of freedom is a finite series. */
function centralProbability(angle: number, freedom: number): number {
  const odd = freedom % 2;
  const cosine = Math.cos(angle);
  let series = 0;
  for (let power = odd, term = cosine ** odd; power <= freedom - 2; power += 2) {
    series += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  return odd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}

function criticalValue(freedom: number): number {
  let [low, high] = [0, Math.PI / 2];
  for (let i = 0; i < BISECTIONS; i++) {
    const middle = (low + high) / 2;
    if (centralProbability(middle, freedom) < CONFIDENCE) low = middle;
    else high = middle;
  }
  return Math.sqrt(freedom) * Math.tan(low);
}

export interface PairedTest {
  /** The mean of a − b. */
  difference: number;
  /** Its 95% confidence interval. */
  low: number;
  high: number;
  /** Two-sided. */
  p: number;
}

/** Student's paired t-test. One pair shows nothing: its interval is infinite and its p is 1. */
export function pairedTest(a: readonly number[], b: readonly number[]): PairedTest {
  const differences = a.map((value, i) => value - b[i]);
  const difference = mean(differences);
  const freedom = differences.length - 1;
  if (freedom < 1) return { difference, low: -Infinity, high: Infinity, p: 1 };
  const standardError = standardDeviation(differences) / Math.sqrt(differences.length);
  const reach = criticalValue(freedom) * standardError;
  const angle = Math.atan2(Math.abs(difference), standardError * Math.sqrt(freedom));
  const p = Math.max(0, 1 - centralProbability(angle, freedom));
  return { difference, low: difference - reach, high: difference + reach, p };
}
