import { InputError } from '../../errors.ts';
import type { Column, DateOrder, Decimal, Notation } from '../dataset.ts';
import { MAX_CATEGORIES } from '../limits.ts';
import { categoryKey, tidy } from '../names.ts';
import { parseDecimal } from '../text/decimal.ts';
import { Vocabulary } from '../vocabulary.ts';
import { counted, Occurrences, quote } from '../wording.ts';
import { detectDateOrder, isDate, parseDate } from './dates.ts';
import { isMissingName, isMissingQuantity } from './missing.ts';
import { isNumber, isSign, provenDecimal, readWritten } from './numbers.ts';

export const NO_VALUES = 'no values';

/** Turns the cells of one column into stored values. */
export interface ColumnReader {
  read(cell: string, line: number): number;
  describe(): Column;
  warnings(): string[];
}

/** A way of writing, and how it came to be known: from the user, from the cells, or not at all. */
export interface Choice<T> {
  value: T;
  basis: 'given' | 'found' | 'guessed';
}

export function typeOption(name: string, type: string): string {
  return `--type ${/^[\w.-]+$/.test(name) ? `${name}=${type}` : quote(`${name}=${type}`)}`;
}

abstract class QuantityReader implements ColumnReader {
  protected abstract readonly type: 'number' | 'date';
  protected readonly name: string;
  protected readonly doubtful = new Occurrences();
  private readonly strays = new Occurrences();
  private missing = 0;

  constructor(name: string) {
    this.name = name;
  }

  protected abstract parse(text: string, line: number): number;
  protected abstract notation(): Notation;

  read(cell: string, line: number): number {
    const text = tidy(cell);
    const value = this.parse(text, line);
    if (Number.isNaN(value)) {
      this.missing++;
      if (!isMissingQuantity(text)) this.strays.add(line, text);
    }
    return value;
  }

  describe(): Column {
    return { name: this.name, type: this.type, missing: this.missing, ...this.notation() };
  }

  warnings(): string[] {
    return this.strays.report(
      ({ count, example, where }) =>
        `Column ${quote(this.name)} has ${counted(count, 'cell')} with no ${this.type}, such as ${example} (${where}), ` +
        `read as missing. If the column holds categories, use ${typeOption(this.name, 'category')}.`,
    );
  }
}

export class NumberReader extends QuantityReader {
  protected readonly type = 'number';
  private readonly decimal: Choice<Decimal>;
  private readonly unit: string | undefined;
  private readonly otherMark = new Occurrences();
  private readonly otherSign = new Occurrences();
  private sign = '';

  constructor(name: string, decimal: Choice<Decimal>, unit?: string) {
    super(name);
    this.decimal = decimal;
    this.unit = unit;
  }

  override read(cell: string, line: number): number {
    const plain = parseDecimal(cell.trim());
    const pointIsDecimal = this.decimal.value === '.';
    return Number.isNaN(plain) || (!pointIsDecimal && cell.includes('.')) ? super.read(cell, line) : plain;
  }

  override warnings(): string[] {
    const column = `Column ${quote(this.name)}`;
    const mark = this.decimal.value === '.' ? 'point' : 'comma';
    return [
      ...super.warnings(),
      ...this.doubtful.report(
        ({ example, where }) =>
          `${column} has numbers such as ${example} (${where}) that can be read in two ways. ` +
          `They were read with a decimal ${mark}; --decimal changes that.`,
      ),
      ...this.otherMark.report(
        ({ example, where }) =>
          `${column} mixes decimal points and decimal commas, as in ${example} (${where}).`,
      ),
      ...this.otherSign.report(
        ({ example, where }) =>
          `${column} mixes ${quote(this.sign)} with other units, as in ${example} (${where}). Nothing was converted.`,
      ),
    ];
  }

  protected parse(text: string, line: number): number {
    const written = readWritten(text);
    if (!written || !(written.unit === this.unit || isSign(written.unit))) return NaN;
    this.sign ||= written.unit;
    if (written.unit && written.unit !== this.sign) this.otherSign.add(line, text);

    const { value: decimal, basis } = this.decimal;
    const proven = provenDecimal(written);
    if (basis === 'guessed' && !proven && written['.'] !== written[',']) this.doubtful.add(line, text);
    if (basis === 'given' || !proven || proven === decimal) return written[decimal];
    if (basis === 'found' || this.doubtful.count > 0) this.otherMark.add(line, text);
    return written[proven];
  }

  protected notation(): Notation {
    return this.decimal.value === ',' && this.decimal.basis !== 'guessed' ? { decimal: ',' } : {};
  }
}

export class DateReader extends QuantityReader {
  protected readonly type = 'date';
  private order: Choice<DateOrder>;

  constructor(name: string, order: Choice<DateOrder>) {
    super(name);
    this.order = order;
  }

  override warnings(): string[] {
    const guessed = this.doubtful.report(
      ({ example, where }) =>
        `Column ${quote(this.name)} has dates such as ${example} (${where}) that can be read in two ways. ` +
        `They were read with the ${this.first} first; --date-order changes that.`,
    );
    return [...super.warnings(), ...(this.order.basis === 'guessed' ? guessed : [])];
  }

  protected parse(text: string, line: number): number {
    const { value: order, basis } = this.order;
    const days = parseDate(text, order);
    if (basis !== 'guessed' && !Number.isNaN(days)) return days;
    const other = order === 'dmy' ? 'mdy' : 'dmy';
    const swapped = parseDate(text, other);
    if (Object.is(days, swapped)) return days;
    if (Number.isNaN(days) && (basis !== 'guessed' || this.doubtful.count > 0)) {
      throw new InputError(
        `line ${line}, column ${quote(this.name)}: ${quote(text)} is no date with the ${this.first} first, ` +
          `which is how the column is being read. Mend the date, or use --date-order ${other}.`,
        'dateOrder',
      );
    }
    const proven = detectDateOrder([text]);
    if (proven) this.order = { value: proven, basis: 'found' };
    else this.doubtful.add(line, text);
    return Number.isNaN(days) ? swapped : days;
  }

  protected notation(): Notation {
    return this.order.basis === 'guessed' && this.doubtful.count === 0 ? {} : { dateOrder: this.order.value };
  }

  private get first(): string {
    return this.order.value === 'dmy' ? 'day' : 'month';
  }
}

export class CategoryReader implements ColumnReader {
  private readonly name: string;
  private readonly naIsValue: boolean;
  private readonly categories = new Vocabulary(categoryKey);
  private missing = 0;

  constructor(name: string, naIsValue: boolean) {
    this.name = name;
    this.naIsValue = naIsValue;
  }

  read(cell: string, line: number): number {
    const known = this.categories.recount(cell);
    if (known !== undefined) return known;
    if (isMissingName(tidy(cell), this.naIsValue)) {
      this.missing++;
      return NaN;
    }
    const position = this.categories.add(cell, line);
    if (position < MAX_CATEGORIES) return position;
    throw new InputError(
      `column ${quote(this.name)} passes the limit of ${counted(MAX_CATEGORIES, 'category', 'categories')} ` +
        `on line ${line}. Leave it out with ${typeOption(this.name, 'ignored')}.`,
      'types',
    );
  }

  describe(): Column {
    const categories = this.categories.values().map(({ name }) => name);
    return { name: this.name, type: 'category', missing: this.missing, categories };
  }

  warnings(): string[] {
    const merged = this.categories.mergedExample();
    return merged
      ? [`In column ${quote(this.name)}, values such as ${merged} were read as one category.`]
      : [];
  }
}

export class IgnoredReader implements ColumnReader {
  private readonly column: Column;

  constructor(name: string, reason: string) {
    this.column = { name, type: 'ignored', missing: 0, reason };
  }

  read(cell: string): number {
    if (isMissingName(cell.trim(), false)) this.column.missing++;
    return 0;
  }

  describe(): Column {
    return { ...this.column };
  }

  warnings(): string[] {
    return [];
  }
}

/** A column that is empty in the head of the file. Its first value settles its type. */
export class UndecidedReader implements ColumnReader {
  private readonly name: string;
  private readonly create: (type: Column['type'], text: string) => ColumnReader;
  private reader: ColumnReader | undefined;
  private missing = 0;

  constructor(name: string, create: (type: Column['type'], text: string) => ColumnReader) {
    this.name = name;
    this.create = create;
  }

  read(cell: string, line: number): number {
    if (!this.reader) {
      const text = tidy(cell);
      if (isMissingQuantity(text)) {
        this.missing++;
        return NaN;
      }
      this.reader = this.create(isNumber(text) ? 'number' : isDate(text) ? 'date' : 'category', text);
    }
    return this.reader.read(cell, line);
  }

  describe(): Column {
    const column = this.reader?.describe() ?? {
      name: this.name,
      type: 'ignored',
      missing: 0,
      reason: NO_VALUES,
    };
    return { ...column, missing: column.missing + this.missing };
  }

  warnings(): string[] {
    return this.reader?.warnings() ?? [];
  }
}
