/** The first column names the row, and the others hold its figures. */
export interface TextTable {
  header: string[];
  rows: string[][];
}

/** For other programs: plain numbers, rates as fractions, and a header row first. */
export type NumberRows = (string | number)[][];
