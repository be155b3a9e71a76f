// A table for pdflatex that fits the page of the article class, and needs only the booktabs package.
import { sum } from '../core/statistics.ts';
import { emsOf, escapeLatex, escapeParagraph, typesettable } from './latex-text.ts';
import type { TextTable } from './table.ts';

/** In points: the text width of article at 10 pt, which is its narrowest, and the least and most space beside a cell. */
const TEXT_WIDTH = 345;
const PADDING = 3;
const WIDEST_PADDING = 6;
/** In ems: what the names of the rows keep however many columns there are, and what any other cell gets at most. */
const NAME_WIDTH = 9;
const WIDEST_CELL = 16;
/** How many lines of a table leave room on the page for a caption. */
const PAGE_LINES = 42;
/** The rules of a tabular, and the space below it, take about so many lines. */
const RULE_LINES = 2;

/** Tried in turn. A stacked cell has its deviation, or its remark, on a second line. */
const STYLES = [
  { fontSize: 9, isStacked: false },
  { fontSize: 8, isStacked: false },
  { fontSize: 8, isStacked: true },
];
type Style = (typeof STYLES)[number];

interface Column {
  /** In ems. */
  width: number;
  /** The lines of each cell as LaTeX, the header first. */
  cells: string[][];
}

/** Broken between words, and within a word that is too long by itself. */
function wrap(text: string, ems: number): string[] {
  const pieces = text.split(/(?<=[ _/-])/).flatMap((word) => (emsOf(word.trim()) > ems ? [...word] : [word]));
  const lines = [''];
  for (const piece of pieces) {
    if (emsOf((lines[lines.length - 1] + piece).trim()) > ems) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trim());
}

/** The header takes the width of the cells, or of its own longest word. */
function columnOf(
  { header, rows, bold }: TextTable,
  position: number,
  most: number,
  isStacked = false,
): Column {
  const body = rows.map((row) =>
    typesettable(row[position])
      .split(isStacked ? / (?=[±(])/ : '\n')
      .flatMap((part) => wrap(part.replace(/ ?± /, '±'), most)),
  );
  const isBold = (row: number) => bold?.[row]?.[position] ?? false;
  const title = typesettable(header[position]);
  const width = Math.max(
    Math.min(most, NAME_WIDTH, Math.max(...title.split(' ').map((word) => emsOf(word)))),
    ...body.flatMap((lines, row) => lines.map((line) => emsOf(line, isBold(row)))),
  );
  const code = (line: string, row: number) =>
    isBold(row) ? `\\textbf{${escapeLatex(line)}}` : escapeLatex(line);
  return {
    width,
    cells: [
      wrap(title, width).map(escapeLatex),
      ...body.map((lines, row) => lines.map((line) => code(line, row))),
    ],
  };
}

/** In whole points, the most that the page has room for. */
function paddingOf(columns: Column[], fontSize: number): number {
  const spare = TEXT_WIDTH - fontSize * sum(columns.map(({ width }) => width));
  return Math.floor(spare / (2 * (columns.length - 1)));
}

/** The columns in as few parts of like length as fit the page. Each part begins with the names of the rows. */
function partsOf(table: TextTable, { fontSize, isStacked }: Style): Column[][] {
  const figures = table.header.slice(1).map((_, i) => columnOf(table, i + 1, WIDEST_CELL, isStacked));
  const roomBeside = (columns: Column[]) =>
    (TEXT_WIDTH - 2 * PADDING * columns.length) / fontSize - sum(columns.map(({ width }) => width));
  const least = columnOf(table, 0, NAME_WIDTH).width;
  for (let count = 1; ; count++) {
    const edge = (part: number) => Math.ceil((part * figures.length) / count);
    const parts = Array.from({ length: count }, (_, part) => figures.slice(edge(part), edge(part + 1)));
    const room = Math.min(...parts.map(roomBeside));
    if (room >= least) return parts.map((part) => [columnOf(table, 0, room), ...part]);
  }
}

/** A row takes as many lines as its longest cell. The header's cells stand on the last of them. */
function rowsOf(columns: Column[]): string[][] {
  const lengths = columns.map(({ cells }) => Math.max(...cells.flat().map(({ length }) => length)));
  return columns[0].cells.map((_, row) => {
    const cells = columns.map((column) => column.cells[row]);
    const height = Math.max(...cells.map(({ length }) => length));
    return Array.from({ length: height }, (_, line) => {
      const texts = cells.map((lines) => lines[row ? line : line - height + lines.length] ?? '');
      return `${texts.map((text, i) => (i ? text.padStart(lengths[i]) : text.padEnd(lengths[i]))).join(' & ')} \\\\`;
    });
  });
}

/** In order, with as many in each group as stay within the limit. */
function pack(blocks: string[][], limit: number): string[][] {
  const groups: string[][] = [[]];
  for (const block of blocks) {
    const last = groups[groups.length - 1];
    if (last.length && last.length + block.length > limit) groups.push([...block]);
    else last.push(...block);
  }
  return groups;
}

function tabularsOf(columns: Column[], footerRows: number): string[][] {
  const [header, ...rows] = rowsOf(columns);
  if (footerRows) rows.at(-footerRows)?.unshift('\\midrule');
  return pack(rows, PAGE_LINES - header.length - RULE_LINES).map((body) => [
    `\\begin{tabular}{@{}l${'r'.repeat(columns.length - 1)}@{}}`,
    ...['\\toprule', ...header, '\\midrule', ...body, '\\bottomrule'].map((line) => `  ${line}`),
    '\\end{tabular}\\par\\medskip',
  ]);
}

/** A table that is too wide is set in parts, one below the other. One that is too long goes on in a further float. */
export function latexTable(table: TextTable, caption: string): string {
  const style = STYLES.find((one) => partsOf(table, one).length === 1) ?? STYLES[1];
  const parts = partsOf(table, style);
  const tabulars = parts.flatMap((part) => tabularsOf(part, table.footerRows ?? 0));
  const padding = Math.min(WIDEST_PADDING, ...parts.map((part) => paddingOf(part, style.fontSize)));
  const floats = pack(tabulars, PAGE_LINES).flatMap((lines, i) => [
    '\\begin{table}',
    '  \\centering\\sloppy',
    i
      ? '  Table~\\thetable, continued.\\par\\smallskip'
      : `  \\caption{${escapeParagraph(caption)}}\\smallskip`,
    `  \\fontsize{${style.fontSize}}{${style.fontSize + 2}}\\selectfont\\setlength{\\tabcolsep}{${padding}pt}`,
    ...lines.map((line) => `  ${line}`),
    '\\end{table}',
  ]);
  return ['% Needs \\usepackage{booktabs}', ...floats, ''].join('\n');
}
