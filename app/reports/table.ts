/** The first column names the row, and the others hold its figures. */
export interface TextTable {
  header: string[];
  rows: string[][];
  /** Which cells are bold, by row and column. */
  bold?: boolean[][];
  /** How many of the last rows sum up the others. */
  footerRows?: number;
}

export type TextColumn<Item> = [title: string, cell: (item: Item) => string];

/** A row for each item. Anything that stands in place of a column is passed over. */
export function textTable<Item>(
  items: Item[],
  given: (TextColumn<Item> | false | null | undefined)[],
): TextTable {
  const columns = given.filter((column) => Array.isArray(column));
  return {
    header: columns.map(([title]) => title),
    rows: items.map((item) => columns.map(([, cell]) => cell(item))),
  };
}

export interface CaptionedTable {
  table: TextTable;
  caption: string;
}

/** For other programs: plain numbers, rates as fractions, and a header row first. */
export type NumberRows = (string | number)[][];
