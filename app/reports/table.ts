/** The first column names the row, and the others hold its figures. */
export interface TextTable {
  header: string[];
  rows: string[][];
  /** Which cells are bold, by row and column. */
  bold?: boolean[][];
  /** How many of the last rows sum up the others. */
  footerRows?: number;
}

export interface CaptionedTable {
  table: TextTable;
  caption: string;
}

/** For other programs: plain numbers, rates as fractions, and a header row first. */
export type NumberRows = (string | number)[][];
