import Papa from 'papaparse';
import { InputError } from '../../errors.ts';
import type { ReadOptions } from '../dataset.ts';
import { MAX_LINE_BYTES } from '../limits.ts';
import { COMMENT } from '../table/header.ts';
import { isNumber } from '../table/numbers.ts';
import { commonest, countWhere, isFilled, type Row, type Table } from '../table/table.ts';
import { countLines, linesOf, type TextBlock } from '../text/lines.ts';

/** On a tie the earlier one wins: commas and spaces are the likeliest to be inside values. */
const SEPARATORS = ['\t', ';', '|', ',', ' '];
/** Excel's way of naming the separator in the first line. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*$/i;
const UNCLOSED = 'opens a quote that is never closed. Close it, or remove it.';
const MALFORMED = 'has a quote that is not closed at the end of its cell. Write a quote inside quotes as "".';

interface Dialect {
  separator: string;
  /** What stands before a quote inside quotes. */
  escape: '"' | '\\';
}

export function openCsv(blocks: AsyncIterable<TextBlock>, firstLines: string[], options: ReadOptions): Table {
  const named = SEPARATOR_LINE.exec(firstLines[0] ?? '')?.[1];
  const lines = firstLines.slice(Math.min((options.headerRow || 1) - 1, firstLines.length >> 1));
  const sample = { text: `${lines.join('\n')}\n`, line: 1 };
  const separator = options.separator ?? named ?? detectSeparator(sample);
  if (/["\r\n\ufeff]/.test(separator))
    throw new InputError('a quote or a line end cannot be the separator.', 'separator');
  const faults = (escape: Dialect['escape']) =>
    countWhere(splitRows(sample, { separator, escape }), ({ fault }) => fault === MALFORMED);
  const escape = sample.text.includes('\\"') && faults('\\') < faults('"') ? '\\' : '"';
  return {
    format: 'csv',
    batches: rowBatches(blocks, { separator, escape }, named ? 2 : 1),
    options: { ...options, separator },
  };
}

async function* rowBatches(
  blocks: AsyncIterable<TextBlock>,
  dialect: Dialect,
  firstLine: number,
): AsyncGenerator<Row[]> {
  /** A row whose quoted cell goes on in the next block. */
  let open: TextBlock | undefined;
  for await (const next of blocks) {
    if (next.text === '') {
      yield [];
      continue;
    }
    const block = open ? { text: open.text + next.text, line: open.line } : next;
    if (open && open.text.length > MAX_LINE_BYTES) break;
    if (open && !next.text.includes('"')) {
      open = block;
      continue;
    }
    const rows = splitRows(block, dialect).filter(({ line }) => line >= firstLine);
    const last = rows.at(-1)?.fault === UNCLOSED ? rows.pop() : undefined;
    open = last && {
      text: `${linesOf(block)
        .slice(last.line - block.line)
        .join('\n')}\n`,
      line: last.line,
    };
    if (rows.length > 0) yield rows;
  }
  if (open) throw new InputError(`line ${open.line} ${UNCLOSED}`);
}

function splitRows(block: TextBlock, dialect: Dialect): Row[] {
  const rows = dialect.separator === ' ' ? splitAtBlanks(block) : splitAtSeparator(block, dialect);
  return rows.filter(({ cells, fault }) => fault ?? cells.some(isFilled));
}

function splitAtBlanks(block: TextBlock): Row[] {
  return linesOf(block).map((text, at) => ({
    cells: Array.from(
      text.matchAll(/"((?:[^"]|"")*)"(?![^ \t])|[^ \t]+/g),
      ([bare, quoted]) => quoted?.replaceAll('""', '"') ?? bare,
    ),
    line: block.line + at,
  }));
}

function splitAtSeparator(block: TextBlock, { separator, escape }: Dialect): Row[] {
  const quoted = block.text.includes('"');
  const text = quoted ? withoutBlanksBeforeQuotes(block.text, separator) : block.text;
  const rows: Row[] = [];
  let { line } = block;
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    escapeChar: escape,
    step: ({ data: cells, errors, meta }, parser) => {
      const lines = quoted ? countLines(text, start, meta.cursor) : 1;
      const row: Row = { cells, line };
      if (errors.length > 0) row.fault = errors[0].code === 'MissingQuotes' ? UNCLOSED : MALFORMED;
      if (lines > 1) row.swallows = cells.some((cell) => holdsRows(cell, separator, cells.length));
      rows.push(row);
      line += lines;
      start = meta.cursor;
      if (row.fault === UNCLOSED) parser.abort();
    },
  });
  return rows;
}

/** In `a, "b, c"` the quote opens a cell, though the standard would have it follow the separator directly. */
function withoutBlanksBeforeQuotes(text: string, separator: string): string {
  if (!text.includes(' "')) return text;
  const mark = `\\u${separator.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(new RegExp(`(?<=^|\\n|${mark}) *((?:"[^"]*")+|")`, 'g'), '$1');
}

function holdsRows(cell: string, separator: string, width: number): boolean {
  const lines = cell.split('\n');
  return (
    width > 2 &&
    lines.length > 1 &&
    lines.join('').split(separator).length - 1 === (lines.length - 1) * (width - 1)
  );
}

/** The separator that gives the most rows of one width, and cells that look most like single values. */
function detectSeparator(sample: TextBlock): string {
  const scores = SEPARATORS.map((separator) => {
    const all = splitRows(sample, { separator, escape: '"' });
    const data = all.filter(({ cells }) => !COMMENT.test(cells[0]));
    const rows = (data.length > 0 ? data : all).map(({ cells }) => cells);
    const [width, count] = commonest(rows.map(({ length }) => length).filter((length) => length > 1));
    if (count < rows.length * (separator === ' ' ? 0.6 : 0.1) || count === 0) return 0;
    const cells = rows.filter(({ length }) => length === width).flatMap((row) => row.slice(0, 50));
    return count / rows.length + countWhere(cells, isSingleValue) / cells.length / 2;
  });
  const best = Math.max(...scores);
  return best === 0 ? ',' : SEPARATORS[scores.indexOf(best)];
}

function isSingleValue(cell: string): boolean {
  const text = cell.trim();
  return !/[\t;|"]|,(?! )|^\d+ +-?\d+$/.test(text) || isNumber(text);
}
