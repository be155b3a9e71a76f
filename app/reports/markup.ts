// A table in Markdown and in LaTeX. All text is escaped, since it may come from a user's file.
import { oneLine } from '../core/format.ts';
import type { TextTable } from './table.ts';

const LATEX_SYMBOLS: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '[': '{[}',
  ']': '{]}',
  '*': '{*}',
  '±': '$\\pm$',
  '–': '--',
};

const escapeMarkdown = (text: string) => oneLine(text).replace(/[\\`*_[\]<>|&~$#@:]/g, '\\$&');

const escapeLatex = (text: string) =>
  oneLine(text).replace(/[\\~^<>|[\]*±–&%$#_{}]/g, (symbol) => LATEX_SYMBOLS[symbol] ?? `\\${symbol}`);

/** The first column is set to the left, and the figures to the right. */
function aligned({ header, rows }: TextTable, escape: (text: string) => string): string[][] {
  const lines = [header, ...rows].map((cells) => cells.map(escape));
  const widths = header.map((_, i) => Math.max(3, ...lines.map((cells) => cells[i].length)));
  return lines.map((cells) =>
    cells.map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]))),
  );
}

export function markdownTable(table: TextTable, caption: string): string {
  const [header, ...rows] = aligned(table, escapeMarkdown);
  const rule = header.map(({ length }, i) => '-'.repeat(length - 1) + (i ? ':' : '-'));
  const lines = [header, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return [...lines, '', escapeMarkdown(caption), ''].join('\n');
}

export function latexTable(table: TextTable, caption: string): string {
  const [header, ...rows] = aligned(table, escapeLatex).map((cells) => `    ${cells.join(' & ')} \\\\`);
  return [
    '% Needs \\usepackage{booktabs}',
    '\\begin{table}',
    '  \\centering\\small',
    `  \\caption{${escapeLatex(caption)}}`,
    `  \\begin{tabular}{l${'r'.repeat(table.header.length - 1)}}`,
    '    \\toprule',
    header,
    '    \\midrule',
    ...rows,
    '    \\bottomrule',
    '  \\end{tabular}',
    '\\end{table}',
    '',
  ].join('\n');
}
