import Papa from 'papaparse';
import { isFilled, type Row } from '../table/table.ts';
import { countLines, type TextBlock } from '../text/lines.ts';

export const UNCLOSED = 'opens a quote that is never closed. Close it, or remove it.';
const MALFORMED = 'has a quote that is not closed at the end of its cell. Write a quote inside quotes as "".';

export interface Dialect {
  /** A space stands for any run of blanks. */
  separator: string;
  /** What stands before a quote inside quotes. */
  escape: '"' | '\\';
}

/** Patterns for a quoted cell up to its closing quote, by escape. */
const OPEN_QUOTE = { '"': '"[^"]*(?:""[^"]*)*', '\\': String.raw`"[^"\\]*(?:\\[^][^"\\]*)*` };

/** The rows of a block that are not blank. If the last one has the fault UNCLOSED, it may go on in the next block. */
export function splitRows(block: TextBlock, { separator: given, escape }: Dialect): Row[] {
  const separator = given === ' ' ? '\t' : given;
  const quoted = block.text.includes('"');
  let text = given === ' ' ? blanksToTabs(block.text, escape) : block.text;
  if (quoted) text = standardQuotes(text, { separator, escape });

  const rows: Row[] = [];
  let { line } = block;
  for (;;) {
    let start = 0;
    let fault: string | undefined;
    Papa.parse<string[]>(text, {
      delimiter: separator,
      newline: '\n',
      escapeChar: escape,
      step: ({ data: cells, errors, meta }, parser) => {
        if (errors.length > 0) {
          fault = errors[0].code === 'MissingQuotes' ? UNCLOSED : MALFORMED;
          return parser.abort();
        }
        const lines = quoted ? countLines(text, start, meta.cursor) : 1;
        const swallows = lines > 1 && cells.some((cell) => holdsRows(cell, separator, cells.length));
        if (cells.some(isFilled)) rows.push({ cells, line, swallows });
        line += lines;
        start = meta.cursor;
      },
    });
    if (fault === undefined) return rows;
    // A stray quote spoils its own line only, which may be a mere title.
    const end = text.indexOf('\n', start);
    rows.push({ cells: text.slice(start, end).split(separator), line: line++, fault });
    if (fault === UNCLOSED) return rows;
    text = text.slice(end + 1);
  }
}

function blanksToTabs(text: string, escape: Dialect['escape']): string {
  return text.replace(
    new RegExp(String.raw`(?<![^ \t\n])(${OPEN_QUOTE[escape]}(?:"(?=\s)|$))|[ \t]+`, 'g'),
    (match, quoted: string | undefined, at: number) =>
      quoted ?? (at === 0 || text[at - 1] === '\n' || text[at + match.length] === '\n' ? '' : '\t'),
  );
}

/** Rewrites two habits that the standard forbids: a blank before an opening quote, and a cell like "Fine" he said. */
function standardQuotes(text: string, { separator, escape }: Dialect): string {
  const mark = `\\u${separator.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const wellQuoted = String.raw`${OPEN_QUOTE[escape]}(?:"(?= *[${mark}\n])|$)`;
  const startsWithQuote = String.raw`"[^"\n]*"(?!")[^${mark}\n]+`;
  return text.replace(
    new RegExp(String.raw`(?<![^\n${mark}]) *(?:(${wellQuoted})|(${startsWithQuote}))`, 'g'),
    (_, quoted: string | undefined, literal: string) =>
      quoted ?? `"${literal.replaceAll('"', `${escape}"`)}"`,
  );
}

/** Whether a cell has as many separators as the rows that it would have swallowed. */
function holdsRows(cell: string, separator: string, width: number): boolean {
  return (
    width > 2 && cell.includes('\n') && cell.split(separator).length - 1 === countLines(cell) * (width - 1)
  );
}
