import type { Message } from '../../core/message.ts';
import type { ReadOptions } from '../dataset.ts';
import type { Declared } from './typing.ts';

export interface Row {
  cells: string[];
  /** The line on which it starts, from 1. */
  line: number;
  /** What is wrong with its quotes. It matters only if the row turns out to be data. */
  fault?: Message;
  /** Whether a quoted cell of it spans lines that look like rows of their own. */
  spansRows?: boolean;
}

/** Rows of text, as every format but LIBSVM gives them. */
export interface RawTable {
  format: string;
  /** An empty batch is a pause. */
  batches: AsyncIterable<Row[]>;
  /** The user's options, with those that the format has worked out. */
  options: ReadOptions;
  /** Of a workbook, whose rows end with their last cell that is not empty. */
  sheets?: string[];
  /** The columns, where the file declares them. Every row is then data, with a cell for each. */
  declared?: (Declared & { name: string })[];
}

/** Where a table's rows of data begin, and what stands above them. */
export interface TableStart {
  header?: Row;
  /** The position of the first row of data. */
  first: number;
  /** What the lines below the names say about each column. */
  declared?: Declared[];
}

/** A first cell that may start a comment. A spreadsheet's error values do not. */
export const COMMENT = /^\s*(#(?!N\/A|NV|[A-Z/0]+[!?])|%|\/\/|```)/;

export function isFilled(cell: string): boolean {
  return cell.trim() !== '';
}

export function sameCells(a: string[], b: string[]): boolean {
  return a.length === b.length && a.every((cell, position) => cell === b[position]);
}
