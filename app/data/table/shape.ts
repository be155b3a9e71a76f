import { InputError } from '../../core/errors.ts';
import { message, type Message } from '../../core/message.ts';
import { commonest } from '../counting.ts';
import type { TrainingColumns } from '../dataset.ts';
import { MAX_COLUMNS } from '../limits.ts';
import { tidy } from '../names.ts';
import { MOST_PAUSES, peek } from '../text/streams.ts';
import { counted, quote } from '../wording.ts';
import { findStart } from './header.ts';
import { COMMENT, isFilled, type RawTable, type Row, type TableStart } from './table.ts';
import type { Declared } from './typing.ts';

/** The head of a table, from which its types are worked out, ends at whichever of these comes first. */
const HEAD_ROWS = 5000;
const HEAD_CELLS = 250_000;
const HEAD_CHARACTERS = 2 ** 23;
const FEWEST_ROWS = 10;

/** Where in a file its table lies. */
export interface Shape {
  names: string[];
  /** False where they are made up. */
  hasNames: boolean;
  header?: Row;
  /** The line of the first row of data. */
  firstLine: number;
  /** The cells of a row from `offset` on belong to the names. Those before and after them are empty. */
  offset: number;
  /** Whether the first column has no name of its own, like the row names that R and pandas write. */
  unnamedFirst: boolean;
  /** The rows of data in the head of the file. */
  body: Row[];
  /** Whether they are the whole table. */
  complete: boolean;
  /** What the file says about each column. */
  declared?: Declared[];
  warnings: Message[];
}

interface TableHead {
  /** Without the empty ones. */
  rows: Row[];
  /** How many more stand above a header that the user pointed out. */
  passed: number;
  /** Whether these rows are the whole table. */
  complete: boolean;
  /** The whole table, from its first row. */
  batches: AsyncIterable<Row[]>;
}

/** Reads a table's first rows. How many they are depends on the content alone, unless a pipe is slow. */
export async function readHead(table: RawTable, like: TrainingColumns | undefined): Promise<TableHead> {
  const rows: Row[] = [];
  const headerLine = table.options.headerRow ?? 0;
  let [size, pauses, passed] = [0, 0, 0];
  const { ended, all } = await peek(table.batches, (batch) => {
    if (batch.length === 0 && rows.length > 0)
      return ++pauses >= MOST_PAUSES && rows.length >= (like ? 1 : FEWEST_ROWS);
    for (const row of batch) {
      if (!row.cells.some(isFilled)) continue;
      if (row.line < headerLine && rows.length > 0) {
        passed += Number(!isComment(row));
        continue;
      }
      rows.push(row);
      size += row.cells.reduce((sum, cell) => sum + 1 / HEAD_CELLS + cell.length / HEAD_CHARACTERS, 0);
      if (row.cells.length > MAX_COLUMNS + 1) return true;
      if (rows.length >= HEAD_ROWS || (size >= 1 && rows.length >= FEWEST_ROWS)) return true;
    }
    return false;
  });
  return { rows, passed, complete: ended, batches: all };
}

export function findShape(table: RawTable, head: TableHead, like: TrainingColumns | undefined): Shape {
  const { rows, complete } = head;
  if (rows.length === 0)
    throw new InputError(table.declared ? 'the file has no rows of data.' : 'the file is empty.');
  const widest = rows.find(({ cells }) => cells.length > MAX_COLUMNS);
  if (widest) {
    throw new InputError(
      `line ${widest.line} has more than the limit of ${counted(MAX_COLUMNS, 'column')}. Use the LIBSVM format.`,
    );
  }
  const { declared } = table;
  const whole = { firstLine: 0, offset: 0, unnamedFirst: false, body: rows, complete, warnings: [] };
  if (declared)
    return { ...whole, names: distinctNames(declared.map(({ name }) => name)), hasNames: true, declared };

  const { headerRow } = table.options;
  const start = findStart(rows, headerRow, like);
  const body = rows.slice(start.first);
  if (body.length === 0) throw new InputError('the file has column names but no rows of data.');
  const data = body.filter(({ cells }) => !COMMENT.test(cells[0]));
  const [usualLength] = commonest((data.length > 0 ? data : body).map(({ cells }) => cells.length));
  const given = start.header && headerCells(start.header, data, usualLength, table);

  const isUsed = (position: number) =>
    Boolean(given?.[position]) || body.some(({ cells }) => isFilled(cells[position] ?? ''));
  let end = table.sheets
    ? Math.max(given?.length ?? 0, ...body.map(({ cells }) => cells.length))
    : (given?.length ?? usualLength);
  let offset = 0;
  // Without names, a column that happens to be empty must keep its place to match the training data.
  const fewest = given || !like ? 1 : like.columns.length + 1;
  while (end > fewest && !isUsed(end - 1)) end--;
  while (end - offset > fewest && !isUsed(offset)) offset++;

  const written = Array.from({ length: end - offset }, (_, position) => given?.[offset + position] ?? '');
  const names = distinctNames(written);
  const renamed = names.filter((name, position) => written[position] && name !== written[position]);
  return {
    names,
    hasNames: given !== undefined,
    header: start.header,
    firstLine: body[0].line,
    offset,
    unnamedFirst: given !== undefined && written[0] === '',
    body,
    complete,
    declared: start.declared?.slice(offset),
    warnings: [
      ...(start.declared
        ? []
        : startWarnings(head, start, headerRow === undefined && like?.hasHeader !== false)),
      ...renamed.slice(0, 1).map((name) => `Repeated column names were numbered, as in ${quote(name)}.`),
    ],
  };
}

function headerCells(header: Row, data: Row[], usualLength: number, { format }: RawTable): string[] {
  if (header.fault) throw new InputError(message`line ${header.line} ${header.fault}`);
  const names = header.cells.map((cell) => tidy(cell).replace(/\s+/g, ' '));
  // NumPy writes its header as a comment.
  if (names[0] === '#' && names.length === usualLength + 1) return names.slice(1);
  names[0] = names[0].replace(/^#\s+(?!of )/, '');
  // R leaves out the name of its column of row names.
  const keys = data.map(({ cells }) => cells[0].trim());
  const areRowNames =
    format === 'csv' &&
    names.length === usualLength - 1 &&
    data.some(({ cells }) => isFilled(cells[usualLength - 1] ?? '')) &&
    new Set(keys).size === keys.length &&
    (keys.every((key) => /\p{L}/u.test(key)) ||
      keys.every((key, at) => Number(key) > Number(keys[at - 1] ?? -1)));
  return areRowNames ? ['', ...names] : names;
}

function distinctNames(written: string[]): string[] {
  const taken = new Set(written);
  const copies = new Map<string, number>();
  return written.map((given, position) => {
    const name = given || `column ${position + 1}`;
    let copy = copies.get(name) ?? (given || !taken.has(name) ? 0 : 1);
    do copy++;
    while (copy > 1 && taken.has(`${name} (${copy})`));
    copies.set(name, copy);
    return copy === 1 ? name : `${name} (${copy})`;
  });
}

const isComment = ({ cells }: Row) => /^\s*#/.test(cells[0]);

function startWarnings({ rows, passed }: TableHead, start: TableStart, guessed: boolean): Message[] {
  const { header, first } = start;
  const warnings: Message[] = [];
  const skipped = rows.slice(0, first).filter((row) => row.line !== header?.line && !isComment(row));
  if (skipped.length + passed > 0) {
    const { line, cells } = skipped[0] ?? rows[0];
    const example = `line ${line}: ${quote(cells.filter(isFilled).join(' '))}`;
    const names = header ? ` The column names are those on line ${header.line}.` : '';
    warnings.push(`Skipped ${counted(skipped.length + passed, 'line')} above the data (${example}).${names}`);
  }
  if (!header && guessed) {
    warnings.push(
      message`No column names were found, so the columns go by position. If there are names, use ${{ setting: 'headerRow' }}.`,
    );
  }
  return warnings;
}
