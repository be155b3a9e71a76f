// A table in Markdown. All text is escaped, since it may come from a user's file.
import { oneLine } from '../core/format.ts';
import type { TextTable } from './table.ts';

const escape = (text: string) => oneLine(text).replace(/[\\`*_[\]<>|&~$#@:]/g, '\\$&');

/** The first column is set to the left, and the figures to the right. */
export function markdownTable({ header, rows, bold }: TextTable, caption: string): string {
  const body = rows.map((cells, row) =>
    cells.map((cell, i) => (bold?.[row]?.[i] ? `**${escape(cell)}**` : escape(cell))),
  );
  const lines = [header.map(escape), ...body];
  const widths = header.map((_, i) => Math.max(3, ...lines.map((cells) => cells[i].length)));
  const rule = widths.map((width, i) => '-'.repeat(width - 1) + (i ? ':' : '-'));
  lines.splice(1, 0, rule);
  const align = (cell: string, i: number) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]));
  return [...lines.map((cells) => `| ${cells.map(align).join(' | ')} |`), '', escape(caption), ''].join('\n');
}
