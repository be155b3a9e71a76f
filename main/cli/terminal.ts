// Results go to standard output; progress and warnings to standard error.
import { formatCount, formatPercent, formatSeconds } from '../../app/core/format.ts';
import { type Message, spellAll } from '../../app/core/message.ts';
import type { CaptionedTable, TextTable } from '../../app/reports/table.ts';

const CLEAR_LINE = '\r\x1b[K';

/** Names from a file must not steer the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, (char) =>
    JSON.stringify(char)
      .slice(1, -1)
      .replace(/\p{Cc}/u, '\uFFFD'),
  );
}

/** The same for lines of cells, which keep their tabs and line ends. */
export const printableRows = (text: string) => text.replace(/[^\t\r\n]+|\r(?!\n)/g, printable);

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

export function tell(message: string): void {
  clearProgress();
  process.stderr.write(`${printable(message)}\n`);
}

const warned = new Set<string>();

export const warningsSoFar = () => [...warned];

const conditions: ((key: string) => boolean)[] = [];

/** From now on, warnings advise only such settings. */
export const offerOnly = (offers: (key: string) => boolean) => void conditions.push(offers);

export function warn(warnings: readonly Message[]): void {
  for (const warning of spellAll(warnings, { offers: (key) => conditions.every((offers) => offers(key)) })) {
    if (!warned.has(warning)) tell(`Warning: ${warning}`);
    warned.add(warning);
  }
}

/** A line that rewrites itself, on a terminal only. */
export function progressLine(activity: string): (fraction: number | null, rows?: number) => void {
  const start = performance.now();
  return (fraction, rows) => {
    if (!process.stderr.isTTY) return;
    const seconds = (performance.now() - start) / 1000;
    const parts = [
      rows !== undefined && `${formatCount(rows)} rows, ${formatCount(Math.round(rows / seconds))} a second`,
      fraction &&
        `${formatPercent(fraction, 0)}, ${formatSeconds(Math.ceil(seconds / fraction - seconds))} left`,
    ];
    const line = printable(`${activity}: ${parts.filter(Boolean).join(', ')}`);
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  };
}

export const table = ({ header, rows }: TextTable) => tabulate([header, ...rows], true);

export const captioned = (own: CaptionedTable) => `${table(own.table)}\n${own.caption}`;

/** Lines up the cells in columns. Under a header, columns of figures are set to the right. */
export function tabulate(rows: string[][], hasHeader = false): string {
  const cells = rows.map((row) => row.map((cell) => printable(cell).replaceAll('\n', ' ')));
  const columns = (cells[0] ?? []).map((_, column) => ({
    width: cells.reduce((widest, row) => Math.max(widest, row[column].length), 0),
    toRight: hasHeader && column > 0 && cells.slice(1).every((row) => /^([-–<\d]|$)/.test(row[column])),
  }));
  const pad = (cell: string, column: number) =>
    cell[columns[column].toRight ? 'padStart' : 'padEnd'](columns[column].width);
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

export function print(asJson: boolean | undefined, document: unknown, blocks: () => string[]): void {
  clearProgress();
  const text = asJson ? JSON.stringify(document, null, 2) : printable(blocks().filter(Boolean).join('\n\n'));
  process.stdout.write(`${text}\n`);
}
