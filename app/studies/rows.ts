// The training and held-out rows of an experiment, encoded.
import type { LabelledExample } from '../core/example.ts';
import { Encoder, type Encoding } from '../data/encoding.ts';
import { fitEncoding } from '../data/encoding/fit.ts';
import { withNewClasses } from '../data/encoding/match-classes.ts';
import type { Scale } from '../data/encoding/schema.ts';
import {
  ALL_ROWS,
  exampleBatches,
  filteredChunks,
  readLabels,
  type RowFilter,
  type StoredData,
} from '../data/order.ts';
import { stratifiedSplit } from '../data/split.ts';
import type { SharedConfig } from './config.ts';
import type { Split } from './experiment.ts';
import { assignFolds } from './folds.ts';

export interface Rows {
  data: StoredData;
  include: RowFilter;
}

export interface SplitRows {
  training: Rows;
  test: Rows | null;
}

type Splitting = Pick<SharedConfig, 'datasetId' | 'test' | 'seed'>;

/** A cross-validation with no fold named has all the rows on both sides. */
export function selectRows(
  config: Splitting,
  open: (datasetId: number) => StoredData,
  { repeat, fold }: Split = { repeat: 0, fold: null },
): SplitRows {
  const { test } = config;
  const data = open(config.datasetId);
  const all = { data, include: ALL_ROWS };
  const holdingOut = (isTest: RowFilter) => ({
    training: { data, include: (row: number) => !isTest(row) },
    test: { data, include: isTest },
  });
  switch (test.kind) {
    case 'none':
      return { training: all, test: null };
    case 'dataset':
      return { training: all, test: { data: open(test.datasetId), include: ALL_ROWS } };
    case 'split':
      return holdingOut(stratifiedSplit(data, test.share, config.seed));
    case 'last': {
      const { rows } = data.description;
      const first = Math.max(1, rows - Math.round(test.share * rows));
      return holdingOut((row) => row >= first);
    }
    case 'folds': {
      if (fold === null) return { training: all, test: all };
      const { foldOf } = assignFolds(readLabels(data), test.folds, 'shuffle', seedOf(config, repeat));
      return holdingOut((row) => foldOf[row] === fold);
    }
  }
}

/** The rows of each stored label. */
export function countLabels({ data, include }: Rows): number[] {
  const { classes } = data.description;
  if (include === ALL_ROWS) return classes.map(({ count }) => count);
  const counts = classes.map(() => 0);
  readLabels(data).forEach((label, row) => (counts[label] += Number(include(row))));
  return counts;
}

/** The encoding fitted on one fold's training rows alone, with the classes of the whole. */
export function foldEncoding({ data, include }: Rows, scale: Scale, { classes }: Encoding): Encoding {
  return { ...fitEncoding(data.description, filteredChunks(data, include), scale), classes };
}

/** The rows of each of the encoding's classes, and after them of any that it does not know. */
export function countClasses(rows: Rows, encoding: Encoding): number[] {
  const widened = withNewClasses(encoding, rows.data.description);
  const encoder = new Encoder(widened, rows.data.description);
  const counts = widened.classes.map(() => 0);
  countLabels(rows).forEach((count, stored) => (counts[encoder.classOf(stored)] += count));
  return counts;
}

/** Each repeat has its own seed, which all learners share, so that their results can be paired. */
export function seedOf(config: Pick<SharedConfig, 'seed'>, repeat: number): number {
  return config.seed + repeat;
}

export function shuffleSeedOf(config: Pick<SharedConfig, 'seed' | 'order'>, repeat: number): number | null {
  return config.order === 'shuffle' ? seedOf(config, repeat) : null;
}

export function batchesOf(
  { data, include }: Rows,
  encoding: Encoding,
  shuffleSeed: number | null = null,
  skip = 0,
): Generator<LabelledExample[]> {
  return exampleBatches(data, new Encoder(encoding, data.description), { include, shuffleSeed, skip });
}

/** A row of a class that the encoding does not know gets a label past its classes. */
export const heldOutBatches = (rows: Rows, encoding: Encoding) =>
  batchesOf(rows, withNewClasses(encoding, rows.data.description));
