import { z } from 'zod';
import type { Message } from '../core/message.ts';
import { TARGETS } from '../core/target.ts';
import type { Value } from './columns/cell.ts';
import { columnTypeSchema } from './columns/registry.ts';
import { type Conventions, conventionsSchema, notationSchema } from './conventions.ts';
import type { NameCount } from './counting.ts';
import type { LabelSpread } from './measurements.ts';
import type { ColumnFacts } from './table/typing.ts';

export { columnTypeSchema, conventionsSchema };

export interface Column extends ColumnFacts {
  name: string;
  type: z.infer<typeof columnTypeSchema>;
  missing: number;
}

/** What reading a file found out. With the chunks, it is all that a workspace keeps of a data set. */
export interface DataDescription {
  /** The name of a format in formats/registry.ts, or `sample` for generated data. */
  format: string;
  /** The usable rows. */
  rows: number;
  /** The label column's name; null for LIBSVM data and for a file without labels. */
  label: string | null;
  /** Where the label stands among the file's columns, from 0. Last if left out. */
  labelPosition?: number;
  /** Left out, the labels are classes. A number has none. */
  target?: 'number';
  labelSpread?: LabelSpread;
  /** How such a label is written, for a later file whose own cells do not show that. */
  labelNotation?: z.infer<typeof notationSchema>;
  /** The column whose runs of one value are sequences, each to be labelled as a whole. It is hashed. */
  sequence?: string;
  /** How many those are. */
  sequences?: number;
  /** In order of first appearance. A stored label is a position in this list. */
  classes: NameCount[];
  /** A table's columns in the file's order, without the label. Empty for LIBSVM data. */
  columns: Column[];
  /** The columns in use, or the highest index of LIBSVM data. */
  features: number;
  /** True if LIBSVM data has index 0. */
  usesIndexZero?: boolean;
  /** False where the reader made up the column names, so that they match another file's by position. */
  hasHeader: boolean;
  /** The sheet of a workbook that was read. */
  sheet?: string;
  /** Absent for samples, and for data that version 0.1 stored. */
  conventions?: Conventions;
  /** The rows between which a generated stream's target shifts; `from` equals `to` for an abrupt change. */
  changes?: { from: number; to: number }[];
  warnings: Message[];
}

/** The columns of training data, which a test or prediction file is read to match. */
export type TrainingColumns = Pick<
  DataDescription,
  | 'label'
  | 'target'
  | 'labelNotation'
  | 'labelPosition'
  | 'sequence'
  | 'columns'
  | 'hasHeader'
  | 'conventions'
> & {
  classes: { name: string }[];
};

/** What a file is read for. */
export interface Purpose {
  like?: TrainingColumns;
  /** With `optional`, rows without a label are kept as NO_LABEL, and the label column may be absent. */
  labels?: 'required' | 'optional';
  /** Gives each row's cells as they stand in the file. */
  keepCells?: boolean;
}

export const CHUNK_ROWS = 256;
/** A chunk also ends with the row that takes it to this many cells. */
export const CHUNK_CELLS = 16_384;
export const NO_LABEL = -1;

/**
 * Consecutive rows before any encoding, in compressed sparse form: row r has the cells from starts[r] up to
 * starts[r + 1]. Indices ascend within a row, and are positions in `columns` or LIBSVM's own indices. A value is a
 * number, a date in days since 1970, a category's position, a text's hash, or NaN for missing. An absent cell is 0.
 * A column that `isHashed` stands in its place under the negative index ~position, and is absent where it is missing.
 */
export interface Chunk {
  labels: Int32Array;
  /** The labels, where they are numbers. `labels` then has 0 for each row that has one. */
  numbers?: Float64Array;
  /** The line on which each row starts in its file, from 1. */
  lines: Int32Array;
  starts: Int32Array;
  indices: Int32Array;
  values: Float64Array;
  /** The free text of each cell that has some, by its position in `values`. */
  texts?: Map<number, string>;
}

export const valueAt = ({ values, texts }: Chunk, cell: number): Value => texts?.get(cell) ?? values[cell];

/** The user's corrections to how a file is read. What is left out is worked out from the content. */
export const readOptionsSchema = z.strictObject({
  /** A column's name, or its position from 1. */
  label: z.string().optional(),
  target: z.enum(TARGETS).optional(),
  /** A column's name, or its position from 1. Consecutive rows with one value there are a sequence. */
  sequence: z.string().optional(),
  /** One character; a space stands for any run of blanks. */
  separator: z.string().length(1).optional(),
  /** The line that holds the column names, from 1; 0 for none. */
  headerRow: z.int().min(0).optional(),
  /** A sheet's name, or its position from 1. */
  sheet: z.string().optional(),
  ...notationSchema.omit({ unit: true, span: true }).shape,
  types: z.array(z.strictObject({ column: z.string(), type: columnTypeSchema })).optional(),
  ...conventionsSchema.shape,
  /** The markers, with commas between them. */
  missing: z.string().optional(),
});
export type ReadOptions = z.infer<typeof readOptionsSchema>;

export interface PreviewColumn extends Column {
  isLabel: boolean;
  /** Bins of a number or date column from low to high, or the commonest categories or words. */
  histogram: NameCount[];
}

/** The head of a file, as the import screen shows it. */
export interface Preview {
  format: string;
  /** The options in force, whether given or worked out. */
  options: ReadOptions;
  /** Those in force too, which may be a guess or come from the training data. */
  conventions: Conventions;
  sheets: string[];
  /** The names of all columns. */
  names: string[];
  /** Every column in the file's order, the label too; only the first ones and the label of a very wide table. */
  columns: PreviewColumn[];
  columnCount: number;
  /** The first rows' cells as they stand in the file; for LIBSVM data, the label and the rest of the line. */
  cells: string[][];
  /** What each was read as: null if that is what it says, and empty if it is missing. Null for a row that is left out. */
  readAs: ((string | null)[] | null)[];
  /** The rows that the counts cover, and whether they are all of the file. */
  rows: number;
  complete: boolean;
  classes: NameCount[];
  labelSpread?: LabelSpread;
  /** Why an import with these options would fail. The rest is filled in as far as it can be. */
  problem: Message | null;
  warnings: Message[];
}
