// What a column type is. A cell is read into its value: one number or a text, and NaN where it is missing.
import type { z } from 'zod';
import type { Message } from '../../core/message.ts';
import type { Conventions, DateOrder, Decimal, Notation } from '../conventions.ts';
import type { NameCount } from '../counting.ts';
import type { ScalingMethod } from '../encoding/fit-transform.ts';
import type { Quantity } from '../encoding/quantity.ts';
import type { Step } from '../encoding/steps.ts';
import { TermCounts } from '../encoding/terms.ts';
import type { ColumnFacts, ColumnHead, Recognition, TypeChoice } from '../table/typing.ts';
import type { SheetCell } from '../xlsx-writer.ts';
import type { Cell, Value } from './cell.ts';

/** What the reader of one column may know of its table. `found` is what the cells of all columns prove. */
export interface TableClues {
  format: string;
  options: Notation & { separator?: string };
  conventions: Conventions;
  found: { decimal?: Decimal; dateOrder?: DateOrder };
}

export interface CellReader<Own extends Value = number> {
  read(cell: string, line: number): Own | number;
  facts(): ColumnFacts;
  warnings(): Message[];
}

/** A column's training values: summed up as a quantity, or counted if they are positions in its `categories` or texts. */
export interface TrainingValues extends ColumnFacts {
  quantity: Quantity;
  counts: number[];
  terms?: TermCounts;
}

/** One field of a form in which the user types an example. Wide LIBSVM data has a single one, for index:value `pairs`. */
export interface InputField {
  name: string;
  type: 'number' | 'date' | 'category' | 'text' | 'pairs';
  categories?: string[];
  /** What the training cells had beside their numbers. It may be typed or left out. */
  unit?: string;
  typical: string;
}

/** `Encoded` is what a model keeps of such a column, and `Own` a value that is not missing. */
export interface ColumnType<Encoded extends { name: string; type: string }, Own extends Value = number> {
  name: Encoded['type'];
  schema: z.ZodType<Encoded> & z.core.$ZodTypeDiscriminable;
  /** Whether its values are names, as a label's are. A column that `mayBeCodes` can stand in for such a one. */
  isNominal?: boolean;
  mayBeCodes?: boolean;

  /** Claims a column by its first cells. The first type in the registry to answer decides, and may name another. */
  recognise(head: ColumnHead, found: Recognition): TypeChoice | undefined;
  /** Another type for a column that its file declares to be of this one. */
  overrule?(head: ColumnHead): TypeChoice | undefined;
  /** Claims a column that starts empty, by its first value. */
  fits(text: string): boolean;
  reader(head: ColumnHead, table: TableClues): CellReader<Own>;

  /** A value that is not missing, as text and as a program holds it. */
  text(value: Own, column: ColumnFacts | Encoded): string;
  cell(value: Own, column: ColumnFacts): Cell;
  histogram(values: Own[], column: ColumnFacts | Encoded): NameCount[];
  /** A file's cell as a workbook should hold it, if there is more to that than its looks. */
  sheetCell?(text: string, column: ColumnFacts, decimal: Decimal): SheetCell | undefined;

  /** Undefined if the training rows have no value. */
  fit(name: string, values: TrainingValues, method: ScalingMethod): Encoded | undefined;
  /** Takes in later training rows. New features come last. `isInUse` says whether a stored vector has the first. */
  grow(column: Encoded, values: TrainingValues, model: GrowingModel, isInUse: () => boolean): Encoded;
  /** What the user should hear about the fit. */
  warnings?(column: Encoded): Message[];
  /** What the user should hear of its growth. */
  growthNotes?(earlier: Encoded, grown: Encoded): string[];
  /** What the model's column tells the reader of a later file. */
  facts(column: Encoded): ColumnFacts;
  /** Converts the values of a column of this type that was read without those facts. Left out, it is 1. */
  factorFor?(column: Encoded, source: ColumnFacts): number;
  /** Reads a cell that was typed, or that a program gave. A category's value is its position in the model's list. */
  parser(column: Encoded, conventions?: Conventions): (cell: NonNullable<Cell>) => Own | number;
  /** The cell that its features stand for. Unless they come from a row, they may be a blend of several. */
  decode(column: Encoded, features: number[], isRow: boolean): string;
  field(column: Encoded): InputField;
  /** The steps that encode such a value, in the order of its features, and what an export takes for the cell. */
  lower(column: Encoded): { input: 'text' | 'number' | 'days' | 'words'; steps: Step[] };
}

type GrowingModel = Pick<ScalingMethod, 'scale'> & { conventions?: Conventions };
