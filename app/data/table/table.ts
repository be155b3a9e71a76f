import type { Message } from '../../core/message.ts';
import type { ColumnType, DataFormat, ReadOptions } from '../dataset.ts';

export interface Row {
  cells: string[];
  /** The line on which it starts, from 1. */
  line: number;
  /** What is wrong with its quotes. It matters only if the row turns out to be data. */
  fault?: Message;
  /** Whether a quoted cell of it spans lines that look like rows of their own. */
  spansRows?: boolean;
}

export interface DeclaredColumn {
  name: string;
  /** Left out where the type is to be worked out from the cells. */
  type?: ColumnType;
  isLabel?: boolean;
  /** A category column's values, each taken as it is written. */
  values?: string[];
  /** Gives NaN for a cell that does not follow the column's pattern for dates. */
  parseDate?: (text: string) => number;
}

/** Rows of text, as every format but LIBSVM gives them. */
export interface RawTable {
  format: DataFormat;
  /** Rows that are not blank. An empty batch is a pause. */
  batches: AsyncIterable<Row[]>;
  /** The user's options, with those that the format has worked out. */
  options: ReadOptions;
  /** Of a workbook, whose rows end with their last cell that is not empty. */
  sheets?: string[];
  /** The columns, where the file declares them. Every row is then data, with a cell for each. */
  declared?: DeclaredColumn[];
}

/** A first cell that may start a comment. A spreadsheet's error values do not. */
export const COMMENT = /^\s*(#(?!N\/A|NV|[A-Z/0]+[!?])|%|\/\/|```)/;

export function isFilled(cell: string): boolean {
  return cell.trim() !== '';
}

export function tally<T>(values: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** The most frequent number, the higher one on a tie, and how often it occurs. */
export function commonest(values: number[]): [value: number, count: number] {
  return [...tally(values)].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0];
}

export function countWhere<T>(values: T[], test: (value: T, position: number) => boolean): number {
  return values.reduce((count, value, position) => count + Number(test(value, position)), 0);
}

export function sameCells(a: string[], b: string[]): boolean {
  return a.length === b.length && a.every((cell, position) => cell === b[position]);
}

/** At most 200 of the values, evenly spaced. */
export function evenSample<T>(values: T[]): T[] {
  const step = Math.ceil(values.length / 200);
  return values.filter((_, position) => position % step === 0);
}
