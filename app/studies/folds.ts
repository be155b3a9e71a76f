import { InputError } from '../core/errors.ts';
import { Random, STREAMS } from '../core/random.ts';

export type FoldOrder = 'file' | 'shuffle';

export interface Folds {
  /** For each row, the fold that tests on it. */
  foldOf: Int32Array;
  /** The rows in the order in which they are fed. */
  sequence: Int32Array;
}

/** In file order, row i is in fold i mod folds. Shuffled, each class is dealt evenly over the folds. */
export function assignFolds(labels: ArrayLike<number>, folds: number, order: FoldOrder, seed: number): Folds {
  const sequence = Int32Array.from({ length: labels.length }, (_, row) => row);
  if (order === 'file') return { foldOf: sequence.map((row) => row % folds), sequence };
  new Random(seed, STREAMS.folds).shuffle(sequence);
  const foldOf = new Int32Array(labels.length);
  const byClass = Array.from(sequence).sort((a, b) => labels[a] - labels[b]);
  byClass.forEach((row, turn) => (foldOf[row] = turn % folds));
  return { foldOf, sequence };
}

/** One fold's training and test rows, both in the order of feeding. */
export function splitFold<Row>(
  rows: ArrayLike<Row>,
  { foldOf, sequence }: Folds,
  fold: number,
): { training: Row[]; test: Row[] } {
  const training: Row[] = [];
  const test: Row[] = [];
  for (const row of sequence) (foldOf[row] === fold ? test : training).push(rows[row]);
  return { training, test };
}

export function checkFoldCount(rows: number, folds: number): void {
  if (rows < folds) {
    throw new InputError(
      `Too few rows for ${folds} folds: each needs a row to test on, and the data has ${rows}. Use fewer folds or more rows.`,
      'folds',
    );
  }
}
