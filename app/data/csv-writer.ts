import Papa from 'papaparse';

const SIGNED_NUMBER = /\s*[+-](?:(?:\d[\d.,]*|[.,]\d+)(?:e[+-]?\d+)?%?)?\s*$/.source;
/** What a spreadsheet would run: a leading =, +, - or @ (full-width too), unless it is a number's sign or a dash. */
const FORMULA = new RegExp(`^(?!${SIGNED_NUMBER})(?:\\s*[=+\\-@＝＋－＠]|[\\t\\r])`, 'i');

/** One row, with its line break. Text that could become a formula gets an apostrophe in front. */
export function csvLine(cells: readonly (string | number)[]): string {
  // Where the list separator is a semicolon, a spreadsheet would start a new cell at an unquoted one.
  const quotes = (cell: unknown) => typeof cell === 'string' && /[;\t]/.test(cell);
  return `${Papa.unparse([cells], { escapeFormulae: FORMULA, quotes })}\n`;
}

export function csvText(rows: readonly (string | number)[][]): string {
  return rows.map(csvLine).join('');
}
