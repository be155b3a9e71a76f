import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import { counted, Occurrences, quote, type Warning } from '../wording.ts';

import { isNumber } from './numbers.ts';
import type { Shape } from './shape.ts';
import { COMMENT, countWhere, isFilled, sameCells, type Row, type RawTable } from './table.ts';

const SUMMARY =
  /^((grand |sub-?)?totals?|totale|sum|summe|gesamt(summe)?|totaal|somme|average|mean|合计|合計):?$/i;
/** More lines than this are not a footer. */
const FOOTER_ROWS = 30;

function firstText({ cells }: Row): string {
  return cells.find(isFilled)?.trim() ?? '';
}

/** Passes on a table's rows of data, each with one cell a column, and holds back everything else. */
export class RowFilter {
  private readonly shape: Shape;
  private readonly format: RawTable['format'];
  private readonly accept: (row: Row) => void;
  private readonly end: number;
  private readonly startsWithNumbers: boolean;
  private readonly skipped = new Occurrences();
  private readonly swallowing = new Occurrences();
  /** Totals and notes. They are a footer if the file ends with them, and rows like any other if it does not. */
  private footer: Row[] = [];
  /** Words such as Total that have turned out to be ordinary values of their column. */
  private readonly values = new Set<string>();

  constructor({ format }: RawTable, shape: Shape, accept: (row: Row) => void) {
    this.shape = shape;
    this.format = format;
    this.accept = accept;
    this.end = shape.offset + shape.names.length;
    const first = shape.body.slice(0, 50);
    this.startsWithNumbers = countWhere(first, ({ cells }) => isNumber(cells[0].trim())) > first.length / 2;
  }

  /** The well-formed rows of data in the head of the file. */
  static sample(table: RawTable, shape: Shape): Row[] {
    const rows: Row[] = [];
    const filter = new RowFilter(table, shape, (row) => rows.push(row));
    for (const row of shape.body) if (!row.fault && filter.fits(row)) filter.add(row);
    return rows;
  }

  add(row: Row): void {
    const { cells, line } = row;
    if (line < this.shape.firstLine) return;
    if (this.format === 'arff') return this.accept(row);
    if (this.isComment(row) || sameCells(cells, this.shape.header?.cells ?? [])) return this.skip(row);
    if (this.footer.length < FOOTER_ROWS && this.mayBeFooter(row)) {
      this.footer.push(row);
      return;
    }
    for (const held of this.footer.splice(0)) {
      if (SUMMARY.test(firstText(held)) && !this.startsWithNumbers) this.values.add(firstText(held));
      this.pass(held);
    }
    this.pass(row);
  }

  finish(): void {
    for (const row of this.footer.splice(0)) this.skip(row);
  }

  warnings(): Warning[] {
    return [
      ...this.skipped.report(
        ({ count, where, example }) =>
          `Skipped ${counted(count, 'line')} of comments, totals or repeated names, such as ${example} (${where}).`,
      ),
      ...this.swallowing.report(
        ({ where }) =>
          `A quoted cell spans lines that look like rows (${where}). Check that its quote is closed.`,
      ),
    ];
  }

  private isComment(row: Row): boolean {
    const { cells } = row;
    if (!COMMENT.test(cells[0])) return false;
    return this.startsWithNumbers || !this.fits(row) || countWhere(cells, isFilled) === 1;
  }

  private mayBeFooter(row: Row): boolean {
    const first = firstText(row);
    if (SUMMARY.test(first))
      return !this.values.has(first) && !this.footer.some((held) => firstText(held) === first);
    const isAlone =
      row.cells.findLastIndex(isFilled) === this.shape.offset &&
      (this.shape.names.length > 2 || !this.fits(row));
    return isAlone && /\p{L}{3}/u.test(first) && (this.startsWithNumbers || first.includes(' '));
  }

  private fits({ cells }: Row): boolean {
    const { end } = this;
    const { offset } = this.shape;
    if (cells.length === end && offset === 0) return true;
    // A workbook does not store the empty cells at the end of a row.
    if (cells.length < end && this.format !== 'xlsx') return false;
    return !cells.some((cell, position) => (position < offset || position >= end) && isFilled(cell));
  }

  private pass(row: Row): void {
    const { cells, line, fault } = row;
    const { names, offset } = this.shape;
    if (fault) throw new InputError(`line ${line} ${fault}`);
    if (!this.fits(row)) throw this.ragged(row);
    if (row.swallows) this.swallowing.add(line);
    this.accept(
      cells.length === names.length && offset === 0
        ? row
        : { cells: names.map((_, at) => cells[offset + at] ?? ''), line },
    );
  }

  private skip({ cells, line }: Row): void {
    this.skipped.add(line, cells.filter(isFilled).join(' '));
  }

  private ragged({ cells, line }: Row): InputError {
    const { header, offset } = this.shape;
    const outside = cells.find(
      (cell, position) => (position < offset || position >= this.end) && isFilled(cell),
    );
    if (outside !== undefined && (this.format === 'xlsx' || offset > 0)) {
      return new InputError(
        `line ${line} has ${quote(outside)} outside the table's columns. Name its column or clear it.`,
      );
    }
    const model = header ? `the column names on line ${header.line} call for` : 'the other rows have';
    const advice =
      outside === undefined
        ? 'Complete the row or remove it.'
        : message`Put quotes around a value that contains the separator, or check ${{ setting: 'separator' }} and ${{ setting: 'headerRow' }}.`;
    return new InputError(
      message`line ${line} has ${counted(cells.length, 'cell')}, but ${model} ${this.end}. ${advice}`,
    );
  }
}
