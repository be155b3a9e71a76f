// Reads one number or date that was typed, where no other cells can show how it is meant.
import { InputError } from '../../core/errors.ts';
import type { Notation } from '../dataset.ts';
import { detectDateOrder, parseDate, parseDuration } from '../table/dates.ts';
import { isMissingQuantity } from '../table/missing.ts';
import { anyNumber, readWritten } from '../table/numbers.ts';
import { DAYS } from '../table/quantity-readers.ts';
import { quote } from '../wording.ts';
import type { UsedColumn } from './schema.ts';

type QuantityField = Pick<UsedColumn['column'], 'name' | 'type'> & Notation;

/** NaN unless it can be read in one way only. */
function readDate({ dateOrder }: QuantityField, text: string): number {
  if (!dateOrder && Math.abs(parseDate(text, 'dmy') - parseDate(text, 'mdy')) > 0) return NaN;
  return parseDate(text, dateOrder ?? detectDateOrder([text]) ?? 'dmy');
}

/** NaN unless it can be read in one way only, and has the column's own unit if any. */
function readNumber({ unit }: QuantityField, text: string): number {
  if (unit === DAYS && text.includes(':')) return parseDuration(text);
  const typedUnit = readWritten(text)?.unit;
  if (unit && typedUnit && typedUnit.toLowerCase() !== unit.toLowerCase()) return NaN;
  const bare = unit && typedUnit ? text.normalize('NFKC').replace(typedUnit, '').trim() : text;
  return /^[+-]?[1-9]\d{0,2},\d{3}$/.test(bare) ? NaN : anyNumber(bare);
}

export function readQuantity(column: QuantityField, text: string): number {
  if (isMissingQuantity(text)) return NaN;
  const { name, type, unit } = column;
  const value = type === 'date' ? readDate(column, text) : readNumber(column, text);
  if (!Number.isNaN(value)) return value;
  const example =
    type === 'date' ? 'a date like 2024-03-31' : `a number${unit ? ` of ${unit}` : ''} like 1234.5`;
  throw new InputError(`For ${quote(name)}, write ${example} in place of ${quote(text)}.`, name);
}
