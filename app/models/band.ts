// How far a predicted number may be off, from the errors on rows that had not been learned: conformal prediction with
// errors that are divided by their usual size at that prediction (Papadopoulos, Gammerman and Vovk 2008).
import { z } from 'zod';
import { mean, quantile } from '../core/statistics.ts';
import { probit } from '../data/encoding/normal-scores.ts';
import { interpolate, lowerBound } from '../data/encoding/transform.ts';

/** The shares at which a band keeps its reach. */
const SHARES = [
  0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.925, 0.95, 0.975, 0.99, 0.995, 0.999, 0.9999,
];
const MOST_BINS = 12;
/** The bins, the two ends, and a point far beyond each. */
export const MOST_BAND_POINTS = MOST_BINS + 4;
const FEWEST_ROWS_IN_BIN = 80;
/** A bin's usual error is the one that this share of its rows stay within. */
const USUAL_SHARE = 0.85;
/** Of a large error. Where predictions are mostly exact, the few misses would otherwise set the reach everywhere. */
const LEAST_SPREAD = 0.01;
/** Past all the predictions that were checked, the usual error grows by this share of the distance. */
const WIDENING = 0.25;
/** In multiples of the range of those predictions. */
const FARTHEST = 100;

export const bandSchema = z
  .object({
    /** Predictions in ascending order, and the usual error at each. It runs straight between them. */
    values: z.array(z.number()).min(1),
    spreads: z.array(z.number().min(0)),
    /** For each of the shares, the multiple of the usual error that holds it. */
    reaches: z.array(z.number().min(0)).length(SHARES.length),
  })
  .refine(({ values, spreads }) => values.length === spreads.length);
export type Band = z.infer<typeof bandSchema>;

/** Before any error is known: that of normal labels with that standard deviation. */
export function priorBand(spread: number): Band {
  return { values: [0], spreads: [spread], reaches: SHARES.map((share) => share && probit((1 + share) / 2)) };
}

export const reachOf = ({ reaches }: Band, share: number) => interpolate(SHARES, reaches, share);
export const spreadAt = ({ values, spreads }: Band, value: number) => interpolate(values, spreads, value);

/** The ⌈(n + 1)·share⌉-th of n ascending sizes. Where they are too few for that, it lies beyond the largest. */
function conformalQuantile(sizes: Float64Array, share: number): number {
  const rank = Math.ceil((sizes.length + 1) * share - 1e-9);
  if (rank <= sizes.length) return rank ? sizes[rank - 1] : 0;
  return sizes[sizes.length - 1] * ((sizes.length + 1) * (1 - share)) ** -0.25;
}

/** From at least one prediction, each with the size of its error. */
export function fitBand(predicted: readonly number[], errors: readonly number[]): Band {
  const sorted = Float64Array.from(predicted).sort();
  const [rows, low, high] = [sorted.length, sorted[0], sorted[sorted.length - 1]];
  const count = Math.max(1, Math.min(MOST_BINS, Math.floor(rows / FEWEST_ROWS_IN_BIN)));
  // Equal predictions share a bin, so some bins may stay empty.
  const tops = Array.from({ length: count }, (_, bin) => sorted[Math.ceil(((bin + 1) * rows) / count) - 1]);
  const bins = tops.map((): number[] => []);
  for (let row = 0; row < rows; row++) bins[lowerBound(tops, predicted[row])].push(errors[row]);

  const least = LEAST_SPREAD * (quantile(errors, 0.95) || mean(errors));
  const [values, spreads]: number[][] = [[], []];
  const add = (value: number, spread: number) => {
    if (value > (values.at(-1) ?? -Infinity)) spreads[values.push(value) - 1] = spread;
  };
  let below = 0;
  const knots = bins.flatMap((own) => {
    below += own.length;
    if (own.length < Math.min(rows, FEWEST_ROWS_IN_BIN / 4)) return [];
    const usual = quantile(own, USUAL_SHARE);
    return { value: sorted[below - Math.ceil(own.length / 2)], spread: Math.max(least, usual) };
  });
  const [first, last, far] = [knots[0].spread, knots[knots.length - 1].spread, FARTHEST * (high - low)];
  add(low - far, first + WIDENING * far);
  add(low, first);
  for (const { value, spread } of knots) add(value, spread);
  add(high, last);
  add(high + far, last + WIDENING * far);

  const sizes = new Float64Array(rows);
  for (let row = 0; row < rows; row++)
    sizes[row] = errors[row] && errors[row] / interpolate(values, spreads, predicted[row]);
  sizes.sort();
  return { values, spreads, reaches: SHARES.map((share) => conformalQuantile(sizes, share)) };
}
