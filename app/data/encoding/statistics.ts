// What fitting needs to know of the training rows, from one pass in bounded memory.
import { Random, STREAMS } from '../../core/random.ts';
import type { TrainingValues } from '../columns/column-type.ts';
import { isText } from '../columns/text.ts';
import { countWhere } from '../counting.ts';
import type { Chunk, DataDescription } from '../dataset.ts';
import { Quantity } from './quantity.ts';
import type { Encoding } from './schema.ts';
import { TermCounts } from './terms.ts';

/** Data with more numeric features than this, mostly zeros, is scaled without a shift, which would fill it in. */
const WIDE = 500;
const SPARSE = 0.25;
/** Ranks come from a sample of at most this many cells, over all columns. */
const SAMPLED_CELLS = 2 ** 20;
/** Without ranks, only the summaries need a sample, and this many cells a column will do. */
const SUMMARY_CELLS = 4096;
/** The terms that are counted at a time, over all the columns of text. */
const COUNTED_TERMS = 2 ** 19;

/** Gives every cell the same chance to be in its column's sample, and halves that chance whenever they are full. */
function sampler(
  quantities: Map<number, Quantity>,
  most: number,
): (quantity: Quantity, value: number) => void {
  const random = new Random(0, STREAMS.subsample);
  let [chance, size] = [1, 0];
  return (quantity, value) => {
    if (random.next() >= chance) return;
    quantity.sample.push(value);
    if (++size <= most) return;
    [chance, size] = [chance / 2, 0];
    for (const each of quantities.values()) {
      each.sample = each.sample.filter(() => random.next() < 0.5);
      size += each.sample.length;
    }
  };
}

export type RowStatistics = ReturnType<typeof gatherStatistics>;

export function gatherStatistics(
  { columns }: DataDescription,
  chunks: Iterable<Chunk>,
  scale: Encoding['scale'],
) {
  const labels = new Set<number>();
  /** By index, for the features that are ever stored. */
  const quantities = new Map<number, Quantity>();
  const counts = columns.map(({ categories }) => categories?.map(() => 0));
  const termRoom = COUNTED_TERMS / countWhere(columns, isText);
  const terms = columns.map((column) => (isText(column) ? new TermCounts(termRoom) : undefined));
  const stored = columns.map(() => 0);
  const room = Math.min(SAMPLED_CELLS, scale === 'robust' ? Infinity : SUMMARY_CELLS * columns.length);
  const sample = room > 0 ? sampler(quantities, room) : undefined;
  const watchesExtremes = columns.length > 0 && (scale === 'standard' || scale === 'minmax');
  let [rows, numbers] = [0, 0];
  for (const { labels: own, lines, starts, indices, values, texts } of chunks) {
    rows += own.length;
    for (let row = 0; row < own.length; row++) {
      labels.add(own[row]);
      for (let cell = starts[row]; cell < starts[row + 1]; cell++) {
        const index = indices[cell];
        if (index < 0) continue;
        const value = values[cell];
        const categories = index < counts.length ? counts[index] : undefined;
        if (categories) {
          stored[index]++;
          if (value < categories.length) categories[value]++;
          continue;
        }
        const ownTerms = index < terms.length ? terms[index] : undefined;
        if (ownTerms) {
          const text = texts?.get(cell);
          if (text !== undefined) ownTerms.add(text);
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
  function valuesOf(position: number): TrainingValues {
    const quantity = quantities.get(position) ?? new Quantity();
    if (!quantities.has(position)) quantity.addRepeated(0, rows);
    return { ...columns[position], quantity, counts: counts[position] ?? [], terms: terms[position] };
  }
  return { rows, labels, quantities, keepZeros, valuesOf };
}
