// The rows that a search holds in memory: all of them where they are few, and else a sample that leaves out no class.
import { detachTogether, type LabelledExample } from '../../core/example.ts';
import { Random, STREAMS } from '../../core/random.ts';
import { sum } from '../../core/statistics.ts';
import type { Encoding } from '../../data/encoding.ts';
import { readLabels } from '../../data/order.ts';
import type { TrainingSet } from '../../learners/fit/descent.ts';
import { batchesOf, type Rows } from '../rows.ts';

const MOST_ROWS = 50_000;
const MOST_CELLS = 4_000_000;
const LONG_FILE_ROWS = 250_000;
/** A rare class gets this many rows in the sample, if it has them, so that its loss can be measured. */
const FEWEST_OF_A_CLASS = 100;

function cellsPerRow(rows: Rows, encoding: Encoding): number {
  const [first = []] = batchesOf(rows, encoding);
  return 1 + sum(first.map(({ indices }) => indices.length)) / (first.length || 1);
}

/** `without` are features that the model must not use. */
export function* trainingSetOf(
  rows: Rows,
  encoding: Encoding,
  seed: number,
  without: ReadonlySet<number>,
): Generator<void, TrainingSet> {
  const { data, include } = rows;
  const labels = readLabels(data);
  const left = data.description.classes.map(() => 0);
  labels.forEach((label, row) => (left[label] += Number(include(row))));
  const total = sum(left);
  const room = Math.min(MOST_ROWS, MOST_CELLS / cellsPerRow(rows, encoding));
  // Every worker holds the sample, and a long file takes memory of its own to read.
  const size = total > LONG_FILE_ROWS ? room / 2 : room;
  const fewest = Math.min(FEWEST_OF_A_CLASS, Math.ceil(size / left.length));
  const wanted = left.map((count) => Math.max(fewest, Math.ceil((count * size) / total)));

  const random = new Random(seed, STREAMS.subsample);
  const picks = (row: number) =>
    include(row) && random.below(left[labels[row]]--) < wanted[labels[row]] && wanted[labels[row]]-- > 0;
  const sample: LabelledExample[] = [];
  for (const batch of batchesOf({ data, include: picks }, encoding)) {
    for (const x of detachTogether(without.size ? batch.map((x) => leaveOut(x, without)) : batch))
      sample.push(x);
    yield;
  }
  const set = { sample: random.shuffle(sample), rows: total, classes: encoding.classes.length };
  if (sample.length === total) return set;
  return { ...set, pass: (order) => batchesOf(rows, encoding, order.below(2 ** 32)) };
}

function leaveOut({ indices, values, line, label }: LabelledExample, features: ReadonlySet<number>) {
  const stays = (_: number, cell: number) => !features.has(indices[cell]);
  return { indices: indices.filter(stays), values: values.filter(stays), line, label };
}
