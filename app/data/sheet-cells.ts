// A file's own cells as a workbook should hold them: numbers as numbers, dates and times as such, and the rest as text.
import type { Column, Decimal } from './dataset.ts';
import { EXCEL_EPOCH, parseDate, parseDuration } from './table/dates.ts';
import { DAYS } from './table/quantity-readers.ts';
import type { SheetCell } from './xlsx-writer.ts';

/** Excel's serial numbers are a day out before March 1900. */
const FIRST_TRUE_SERIAL = 61;
/** With more digits than Excel keeps, or with a plus or a zero in front, it is a code. */
const PLAIN_NUMBER = /^-?(?=(?:\.?\d){1,15}(?:e|$))(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d\d?)?$/i;
const ZONE = /:\d\d(?:[.,]\d+)? ?(?:UTC|GMT)?[+-]\d/i;

function dateCell(text: string, { dateOrder = 'dmy' }: Column): SheetCell {
  const days = parseDate(text.trim(), dateOrder);
  if (!(days + EXCEL_EPOCH >= FIRST_TRUE_SERIAL) || ZONE.test(text)) return text;
  if (/^\s*\d+:/.test(text)) return { serial: days, style: 'time' };
  return { serial: days + EXCEL_EPOCH, style: Number.isInteger(days) ? 'date' : 'date and time' };
}

/** `column` is how the cell was read, if it was. */
export function sheetCell(text: string, column: Column | undefined, fileDecimal: Decimal): SheetCell {
  if (column?.type === 'date') return dateCell(text, column);
  if (column?.unit === DAYS && parseDuration(text) >= 0)
    return { serial: parseDuration(text), style: 'time' };
  const decimal = column?.decimal ?? fileDecimal;
  const plain = text.trim().replace(decimal, '.');
  if (!PLAIN_NUMBER.test(plain) || (decimal === ',' && text.includes('.'))) return text;
  // Outside a column of numbers, 1.10 may be a version, so only what would look the same becomes a number.
  return column?.type === 'number' || String(Number(plain)) === plain ? Number(plain) : text;
}
