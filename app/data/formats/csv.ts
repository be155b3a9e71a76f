import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import type { ReadOptions } from '../dataset.ts';
import { MAX_LINE_BYTES } from '../limits.ts';

import { isNumber } from '../table/numbers.ts';
import { COMMENT, commonest, countWhere, type Row, type RawTable } from '../table/table.ts';
import { linesOf, type TextBlock } from '../text/lines.ts';
import type { Warning } from '../wording.ts';
import { splitRows, UNCLOSED, type Dialect } from './delimited.ts';

/** On a tie the earlier one wins: commas and spaces are the likeliest to be inside values. */
const SEPARATORS = ['\t', ';', '|', ',', ' '];
/** Excel's way of naming the separator in the first line. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*$/i;

export function openCsv(
  blocks: AsyncIterable<TextBlock>,
  firstLines: string[],
  options: ReadOptions,
  warnings: Warning[],
): RawTable {
  const named = SEPARATOR_LINE.exec(firstLines[0] ?? '')?.[1];
  const lines = firstLines.slice(Math.min((options.headerRow || 1) - 1, firstLines.length >> 1));
  const sample = { text: `${lines.join('\n')}\n`, line: 1 };
  const separator = options.separator ?? named ?? detectSeparator(sample, warnings);
  if (/["\r\n\ufeff]/.test(separator))
    throw new InputError('a quote or a line end cannot be the separator.', 'separator');
  // A quote after a backslash with more text behind it cannot be the end of a cell.
  const escape =
    /\\"[^",;|\t\n]/.test(sample.text) && !/[^\\,;|\t\n]""[^,;|\t\n]/.test(sample.text) ? '\\' : '"';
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
    if (open && !mayCloseQuote(next.text, dialect)) {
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

function mayCloseQuote(text: string, { escape }: Dialect): boolean {
  return text.replaceAll(escape === '"' ? '""' : /\\[^]/g, '').includes('"');
}

/** The separator that gives the most rows of one width, and cells that look most like single values. */
function detectSeparator(sample: TextBlock, warnings: Warning[]): string {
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
  if (best === 0) return ',';
  const [chosen, rival] = SEPARATORS.filter((_, at) => scores[at] === best);
  // Tabs are blanks too, so those two are no rivals.
  if (rival && chosen !== '\t') {
    const [first, second] = [chosen, rival].map((separator) => JSON.stringify(separator));
    warnings.push(
      message`The columns were split at ${first}, though ${second} fits as well; ${{ setting: 'separator' }} changes that.`,
    );
  }
  return chosen;
}

function isSingleValue(cell: string): boolean {
  const text = cell.trim();
  return !/[\t;|"]|,(?! )|^\d+ +-?\d+$/.test(text) || isNumber(text);
}
