import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import type { Column, DateOrder, Decimal, Notation } from '../dataset.ts';
import { tidy } from '../names.ts';
import { parseDecimal } from '../text/decimal.ts';
import { counted, Occurrences, quote, typeSetting, type Warning } from '../wording.ts';
import type { ColumnReader } from './column-readers.ts';
import { detectDateOrder, parseDate, parseDuration } from './dates.ts';
import { isMissingQuantity } from './missing.ts';
import type { Choice } from './notation.ts';
import { isCurrency, isSign, provenDecimal, readWritten } from './numbers.ts';

/** The unit of a column of durations. */
export const DAYS = 'days';

abstract class QuantityReader implements ColumnReader {
  protected abstract readonly type: 'number' | 'date';
  protected readonly name: string;
  protected readonly doubtful = new Occurrences();
  protected readonly markers: string[] | undefined;
  private readonly strays = new Occurrences();
  private missing = 0;

  constructor(name: string, markers: string[] | undefined) {
    this.markers = markers;
    this.name = name;
  }

  protected abstract parse(text: string, line: number): number;
  protected abstract notation(): Notation;

  read(cell: string, line: number): number {
    const text = tidy(cell);
    const value = this.markers && isMissingQuantity(text, this.markers) ? NaN : this.parse(text, line);
    if (Number.isNaN(value)) {
      this.missing++;
      if (!isMissingQuantity(text, this.markers)) this.strays.add(line, text);
    }
    return value;
  }

  describe(): Column {
    return { name: this.name, type: this.type, missing: this.missing, ...this.notation() };
  }

  warnings(): Warning[] {
    return this.strays.report(
      ({ count, example, where }) =>
        message`Column ${quote(this.name)} has ${counted(count, 'cell')} with no ${this.type}, such as ${example} (${where}), read as missing. If the column holds categories, use ${typeSetting(this.name, 'category')}.`,
    );
  }
}

export class NumberReader extends QuantityReader {
  protected readonly type = 'number';
  private readonly decimal: Choice<Decimal>;
  private readonly unit: string | undefined;
  private readonly markedNumbers: number[];
  private readonly otherMark = new Occurrences();
  private readonly otherSign = new Occurrences();
  private sign = '';
  private hasBareNumbers = false;

  constructor(name: string, decimal: Choice<Decimal>, unit?: string, markers?: string[]) {
    super(name, markers);
    this.markedNumbers = markers?.map(parseDecimal) ?? [];
    this.decimal = decimal;
    this.unit = unit;
  }

  override read(cell: string, line: number): number {
    const plain = parseDecimal(cell.trim());
    const mayGroup = this.decimal.value === ',' || this.decimal.isUnusual;
    if (Number.isNaN(plain) || this.markedNumbers.includes(plain) || (mayGroup && cell.includes('.')))
      return super.read(cell, line);
    if (plain !== 0) this.hasBareNumbers = true;
    return plain;
  }

  override warnings(): Warning[] {
    const column = `Column ${quote(this.name)}`;
    const mark = this.decimal.value === '.' ? 'point' : 'comma';
    return [
      ...super.warnings(),
      ...this.doubtful.report(
        ({ example, where }) =>
          message`${column} has numbers such as ${example} (${where}) that can be read in two ways. They were read with a decimal ${mark}; ${{ setting: 'decimal' }} changes that.`,
      ),
      ...this.otherMark.report(
        ({ example, where }) =>
          `${column} mixes decimal points and decimal commas, as in ${example} (${where}).`,
      ),
      ...(this.hasBareNumbers && this.sign && !isCurrency(this.sign)
        ? [`${column} has numbers both with and without ${quote(this.sign)}. Nothing was converted.`]
        : []),
      ...this.otherSign.report(
        ({ example, where }) =>
          `${column} mixes ${quote(this.sign)} with other units, as in ${example} (${where}). Nothing was converted.`,
      ),
    ];
  }

  protected parse(text: string, line: number): number {
    const written = readWritten(text);
    if (!written && this.unit === DAYS) return parseDuration(text);
    if (!written || !(written.unit === this.unit || isSign(written.unit))) return NaN;
    this.sign ||= written.unit;
    this.hasBareNumbers ||= written.unit === '';
    if (written.unit && written.unit !== this.sign) this.otherSign.add(line, text);

    const { value: decimal, basis } = this.decimal;
    const proven = provenDecimal(written);
    if (basis === 'guessed' && !proven && written['.'] !== written[',']) this.doubtful.add(line, text);
    if (basis === 'given' || !proven || proven === decimal) return written[decimal];
    if (basis === 'found' || this.doubtful.count > 0) this.otherMark.add(line, text);
    return written[proven];
  }

  protected notation(): Notation {
    const unit = this.unit ?? this.sign;
    return {
      ...(this.decimal.basis !== 'guessed' && { decimal: this.decimal.value }),
      ...(unit && { unit }),
    };
  }
}

export class DateReader extends QuantityReader {
  protected readonly type = 'date';
  private readonly byPattern: ((text: string) => number) | undefined;
  private order: Choice<DateOrder>;

  constructor(
    name: string,
    order: Choice<DateOrder>,
    byPattern?: (text: string) => number,
    markers?: string[],
  ) {
    super(name, markers);
    this.byPattern = byPattern;
    this.order = order;
  }

  override warnings(): Warning[] {
    const guessed = this.doubtful.report(
      ({ example, where }) =>
        message`Column ${quote(this.name)} has dates such as ${example} (${where}) that can be read in two ways. They were read with the ${this.first} first; ${{ setting: 'dateOrder' }} changes that.`,
    );
    return [...super.warnings(), ...(this.order.basis === 'guessed' ? guessed : [])];
  }

  protected parse(text: string, line: number): number {
    const declared = this.byPattern?.(text) ?? NaN;
    if (!Number.isNaN(declared)) return declared;
    const { value: order, basis } = this.order;
    const days = parseDate(text, order);
    if (basis !== 'guessed' && !Number.isNaN(days)) return days;
    const other = order === 'dmy' ? 'mdy' : 'dmy';
    const swapped = parseDate(text, other);
    if (Object.is(days, swapped)) return days;
    if (Number.isNaN(days) && (basis !== 'guessed' || this.doubtful.count > 0)) {
      throw new InputError(
        message`line ${line}, column ${quote(this.name)}: ${quote(text)} is no date with the ${this.first} first, which is how the column is being read. Mend the date, or use ${{ setting: 'dateOrder', value: other }}.`,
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
