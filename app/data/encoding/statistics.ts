// What fitting needs to know of the training rows, from one pass in bounded memory.
import { Random, STREAMS } from '../../core/random.ts';
import type { Chunk, DataDescription } from '../dataset.ts';
import { Moments } from './moments.ts';
import type { Encoding } from './schema.ts';
import { Extremes } from './wild-cells.ts';

/** Data with more numeric features than this, mostly zeros, is scaled without a shift, which would fill it in. */
const WIDE = 500;
const SPARSE = 0.25;
/** Ranks come from a sample of at most this many cells, over all columns. */
const SAMPLED_CELLS = 2 ** 20;

/** The cells of a number or date column, or of a feature of LIBSVM data. */
export class Quantity {
  readonly moments = new Moments();
  readonly extremes: Extremes | undefined;
  missing = 0;
  hasFractions = false;
  /** Of the cells that were added one by one. */
  sample: number[] = [];
  private readonly repeated: [value: number, times: number][] = [];

  constructor(watchesExtremes = false) {
    this.extremes = watchesExtremes ? new Extremes() : undefined;
  }

  /** A column in which no cell is stored. */
  static ofZeros(rows: number): Quantity {
    const quantity = new Quantity();
    quantity.addRepeated(0, rows);
    return quantity;
  }

  add(value: number, line: number): void {
    this.moments.add(value);
    this.extremes?.add(value, 1, line);
    this.hasFractions ||= !Number.isInteger(value);
  }

  addRepeated(value: number, times: number): void {
    if (times <= 0) return;
    this.moments.add(value, times);
    this.extremes?.add(value, times, 0);
    this.repeated.push([value, times]);
  }

  /** The distinct values of the sample in ascending order, and how many cells each stands for. */
  distribution(): { values: number[]; counts: number[] } {
    const { moments, sample, repeated } = this;
    const weight = repeated.reduce((rest, [, times]) => rest - times, moments.count) / sample.length;
    const counts = new Map<number, number>();
    for (const [value, times] of repeated) counts.set(value, (counts.get(value) ?? 0) + times);
    for (const value of sample) counts.set(value, (counts.get(value) ?? 0) + weight);
    for (const end of [moments.low, moments.high]) counts.set(end, counts.get(end) ?? 1);
    const values = Array.from(Float64Array.from(counts.keys()).sort());
    return { values, counts: values.map((value) => counts.get(value) ?? 0) };
  }
}

/** Gives every cell the same chance to be in its column's sample, and halves that chance whenever they are full. */
function sampler(quantities: Map<number, Quantity>): (quantity: Quantity, value: number) => void {
  const random = new Random(0, STREAMS.subsample);
  let [chance, size] = [1, 0];
  return (quantity, value) => {
    if (random.next() >= chance) return;
    quantity.sample.push(value);
    if (++size <= SAMPLED_CELLS) return;
    [chance, size] = [chance / 2, 0];
    for (const each of quantities.values()) {
      each.sample = each.sample.filter(() => random.next() < 0.5);
      size += each.sample.length;
    }
  };
}

export interface RowStatistics {
  rows: number;
  labels: Set<number>;
  /** By index, for the features that are ever stored. */
  quantities: Map<number, Quantity>;
  /** By column, how often each category occurs. */
  counts: (number[] | undefined)[];
  keepZeros: boolean;
}

export function gatherStatistics(
  { columns }: DataDescription,
  chunks: Iterable<Chunk>,
  scale: Encoding['scale'],
): RowStatistics {
  const labels = new Set<number>();
  const quantities = new Map<number, Quantity>();
  const counts = columns.map(({ categories }) => categories?.map(() => 0));
  const stored = columns.map(() => 0);
  const sample = scale === 'robust' ? sampler(quantities) : undefined;
  const watchesExtremes = columns.length > 0 && (scale === 'standard' || scale === 'minmax');
  let [rows, numbers] = [0, 0];
  for (const { labels: own, lines, starts, indices, values } of chunks) {
    rows += own.length;
    for (let row = 0; row < own.length; row++) {
      labels.add(own[row]);
      for (let cell = starts[row]; cell < starts[row + 1]; cell++) {
        const index = indices[cell];
        const value = values[cell];
        const categories = index < counts.length ? counts[index] : undefined;
        if (categories) {
          stored[index]++;
          if (value < categories.length) categories[value]++;
          continue;
        }
        let quantity = quantities.get(index);
        if (!quantity) quantities.set(index, (quantity = new Quantity(watchesExtremes)));
        numbers++;
        if (Number.isNaN(value)) quantity.missing++;
        else {
          quantity.add(value, lines[row]);
          sample?.(quantity, value);
        }
      }
    }
  }
  // What is not stored is 0, which in a category column is its first category.
  for (const quantity of quantities.values())
    quantity.addRepeated(0, rows - quantity.moments.count - quantity.missing);
  counts.forEach((categories, index) => {
    if (categories?.length) categories[0] += rows - stored[index];
  });
  const keepZeros = quantities.size > WIDE && numbers < SPARSE * rows * quantities.size;
  return { rows, labels, quantities, counts, keepZeros };
}
