import type { DateOrder, Decimal, Notation } from '../dataset.ts';
import { detectDateOrder } from './dates.ts';
import { detectDecimal, groupsByPoints } from './numbers.ts';
import type { RawTable } from './table.ts';

/** A way of writing, and how it came to be known: from the user, from the cells, or not at all. */
export interface Choice<T> {
  value: T;
  basis: 'given' | 'found' | 'guessed';
  /** Whether a decimal point was guessed where a comma is usual, or where points seem to group. Even 4.857 is then in doubt. */
  isUnusual?: boolean;
}

/** Settles how a column writes numbers and dates: by its own cells, else by the other columns or the training data. */
export class TableNotation {
  private readonly table: RawTable;
  private readonly decimal: Decimal | undefined;
  private readonly dateOrder: DateOrder | undefined;

  constructor(table: RawTable, numberCells: string[], dateCells: string[]) {
    this.table = table;
    this.decimal = detectDecimal(numberCells);
    this.dateOrder = detectDateOrder(dateCells);
  }

  decimalOf(cells: string[], trained: Notation | undefined): Choice<Decimal> {
    const { format, options } = this.table;
    const own = detectDecimal(cells);
    // Between commas, and outside CSV, decimal commas are so rare that one such column says nothing about the next.
    if (format !== 'csv' || options.separator === ',') {
      return choose(options.decimal, own ?? (this.decimal === '.' ? '.' : undefined), '.');
    }
    const usual = trained?.decimal ?? (options.separator === ';' ? ',' : '.');
    // A 2.0 in another column may be a version number, so it outweighs neither the usual mark nor points that group thousands.
    const isGrouped = groupsByPoints(cells);
    const followsTraining = this.decimal !== undefined && this.decimal === trained?.decimal;
    const guess = isGrouped && !followsTraining ? ',' : (this.decimal ?? usual);
    const isDoubted = guess === '.' && (isGrouped || usual === ',');
    const isSettled = guess === this.decimal && guess === usual && !isDoubted;
    const choice = choose(options.decimal, own ?? (isSettled ? guess : undefined), guess);
    return { ...choice, isUnusual: choice.basis === 'guessed' && isDoubted };
  }

  dateOrderOf(cells: string[], trained: Notation | undefined): Choice<DateOrder> {
    const dotted = cells.some((text) => /^\d\d?\.\d\d?\./.test(text));
    const found = detectDateOrder(cells) ?? (dotted ? 'dmy' : this.dateOrder) ?? trained?.dateOrder;
    return choose(this.table.options.dateOrder, found, this.isEuropean ? 'dmy' : 'mdy');
  }

  private get isEuropean(): boolean {
    return this.table.options.separator === ';' || this.decimal === ',';
  }
}

function choose<T>(given: T | undefined, found: T | undefined, guess: T): Choice<T> {
  if (given !== undefined) return { value: given, basis: 'given' };
  return found === undefined ? { value: guess, basis: 'guessed' } : { value: found, basis: 'found' };
}
