// The training and held-out rows of an experiment, encoded.
import { InputError } from '../core/errors.ts';
import type { LabelledExample } from '../core/example.ts';
import { isNumeric } from '../core/target.ts';
import { Encoder, type Encoding } from '../data/encoding.ts';
import { fitEncoding } from '../data/encoding/fit.ts';
import { withNewClasses } from '../data/encoding/match-classes.ts';
import type { Scale } from '../data/encoding/schema.ts';
import {
  ALL_ROWS,
  exampleBatches,
  filteredChunks,
  readRowList,
  type RowFilter,
  type StoredData,
} from '../data/order.ts';
import { bySequence, sequenceSpans } from '../data/sequences.ts';
import { expectSequences } from '../data/source.ts';
import type { SharedConfig } from './config.ts';
import type { Split } from './experiment.ts';
import { chooseRule, splitterOf } from './splits/choose.ts';
import { type Partition, partitionOf, type Splitter } from './splits/splitter.ts';

export interface Rows {
  data: StoredData;
  include: RowFilter;
  /** For any further split of them. */
  splitter: Splitter;
  /** Of test rows: further ones, whose figures stand beside theirs. */
  beside?: RowFilter;
}

/** Without a rule, the split follows the data. */
export function allRows(
  data: StoredData,
  rule = chooseRule(data, { splitBy: null, test: { kind: 'none' } }),
): Rows {
  return { data, include: ALL_ROWS, splitter: splitterOf(data, rule) };
}

export interface SplitRows {
  training: Rows;
  test: Rows | null;
}

/** Holds some of a data set's rows out. A cross-validation with no fold named has all of them on both sides. */
export function holdOutRows(
  all: Rows,
  { test, seed }: Pick<SharedConfig, 'test' | 'seed'>,
  { repeat, fold }: Split = { repeat: 0, fold: null },
): SplitRows {
  const { data, splitter } = all;
  const spans = data.description.sequence && test.kind !== 'none' ? sequenceSpans(data, ALL_ROWS) : [];
  if (spans.length === 1)
    throw new InputError(
      'The data is one sequence, which stays whole, so none can be held out. Cut it into several, or give a test file.',
      'test',
    );
  const parted = ({ training, test, beside }: Partition) => ({
    training: { ...all, include: training },
    test: { ...all, include: test, beside },
  });
  if (test.kind === 'last' && splitter.rule.kind !== 'time') {
    const { rows } = data.description;
    const wanted = Math.max(1, rows - Math.round(test.share * rows));
    const first = (spans.find((span) => span.first >= wanted) ?? spans.at(-1))?.first ?? wanted;
    return parted({ training: (row) => row < first, test: (row) => row >= first });
  }
  if ('share' in test) return parted(partitionOf(splitter.holdOut(readRowList(data), test.share, seed)));
  if (test.kind !== 'folds') return { training: all, test: null };
  if (fold === null) return { training: all, test: all };
  return parted(partitionOf(splitter.folds(readRowList(data), test.folds, seedOf({ seed }, repeat)), fold));
}

/** How test rows differ from the training data. Values that the split held out whole are meant to be new. */
export function differencesOf({ data, beside, splitter }: Rows, encoding: Encoding): string[] {
  return new Encoder(encoding, data.description).warnings(beside && splitter.rule.groups?.column);
}

/** The rows of each stored label. */
export function countLabels({ data, include }: Rows): number[] {
  const { description } = data;
  // Numbers are all stored under the label 0.
  const classes = isNumeric(description) ? [{ count: description.rows }] : description.classes;
  if (include === ALL_ROWS) return classes.map(({ count }) => count);
  const counts = classes.map(() => 0);
  readRowList(data).labels.forEach((label, row) => (counts[label] += Number(include(row))));
  return counts;
}

/**
 * The date that orders the rows counts this share of another column. Every new row lies past all the stored vectors on
 * it, and at full weight a learner on a budget would soon have none near.
 */
const CLOCK_WEIGHT = 0.25;

/** Fitted on these rows alone. A column of groups is no feature, and nor are those `without`. */
export function encodingOf(
  { data, include, splitter }: Rows,
  scale: Scale,
  without: readonly string[] = [],
): Encoding {
  const { groups, kind, column: splitBy } = splitter.rule;
  const columns = data.description.columns.map((column) =>
    without.includes(column.name) || (column.name === groups?.column && !groups.isFeature)
      ? { ...column, type: 'ignored' as const }
      : column,
  );
  const encoding = fitEncoding({ ...data.description, columns }, filteredChunks(data, include), scale);
  if (kind !== 'time' || scale === 'none') return encoding;
  const damped = encoding.columns.map((column) =>
    column.name === splitBy && 'factor' in column
      ? { ...column, factor: CLOCK_WEIGHT * column.factor }
      : column,
  );
  return { ...encoding, columns: damped };
}

/** The rows of each of the encoding's classes, and after them of any that it does not know. A number has one count, of all. */
export function countClasses(rows: Rows, encoding: Encoding): number[] {
  const widened = withNewClasses(encoding, rows.data.description);
  const encoder = new Encoder(widened, rows.data.description);
  if (isNumeric(encoding)) return countLabels(rows);
  const counts = widened.classes.map(() => 0);
  countLabels(rows).forEach((count, stored) => (counts[encoder.classOf(stored)] += count));
  return counts;
}

/** Each repeat has its own seed, which all learners share, so that their results can be paired. */
export function seedOf(config: Pick<SharedConfig, 'seed'>, repeat: number): number {
  return config.seed + repeat;
}

export function shuffleSeedOf(config: Pick<SharedConfig, 'seed' | 'order'>, repeat: number): number | null {
  return config.order === 'file' ? null : seedOf(config, repeat);
}

export function batchesOf(
  { data, include }: Rows,
  encoding: Encoding,
  shuffleSeed: number | null = null,
  skip = 0,
): Generator<LabelledExample[]> {
  return exampleBatches(data, new Encoder(encoding, data.description), { include, shuffleSeed, skip });
}

/** A row of a class that the encoding does not know gets a label past its classes. Each sequence is a batch. */
export function heldOutBatches(rows: Rows, encoding: Encoding): Generator<LabelledExample[]> {
  expectSequences(encoding, rows.data.description);
  const batches = batchesOf(rows, withNewClasses(encoding, rows.data.description));
  return encoding.sequence ? bySequence(batches, sequenceSpans(rows.data, rows.include)) : batches;
}
