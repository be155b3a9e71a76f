import type { ColumnType } from '../dataset.ts';
import { categoryKey } from '../names.ts';
import { quote } from '../wording.ts';
import { isDate } from './dates.ts';
import { isMissingName, isMissingQuantity } from './missing.ts';
import { commonUnit, isNumber, readWritten } from './numbers.ts';
import { countWhere } from './table.ts';

export interface Verdict {
  type: ColumnType;
  /** Why the column is ignored. */
  reason?: string;
  /** What the user should hear about the choice, to follow the column's name. */
  remark?: string;
}

/** With more distinct values than this, a column is no longer an obvious set of categories. */
const FEW_VALUES = 20;
const SERIAL_NAME =
  /^(#|idx|index|row|key|unnamed: \d+)$|(^|[\s_.-])(no\.?|nr\.?|number|code|serial)$|^(user|customer|patient|order|item|row)id$/i;
const POSTCODE_NAME = /(^|[\s_.-])(zip|post(al)?[\s_.-]?code|zipcode|plz)($|[\s_.-])/i;

/** The test for a cell of a column of numbers or dates, if most of these cells are one or the other. */
export function quantityOf(
  present: string[],
): { type: 'number' | 'date'; fits: (text: string) => boolean } | undefined {
  const sample = present.filter((_, at) => at % Math.ceil(present.length / 200) === 0);
  const unit = commonUnit(sample);
  const fitsNumber = (text: string) =>
    isNumber(text) || (unit !== undefined && readWritten(text)?.unit === unit);
  if (countWhere(sample, fitsNumber) > sample.length / 2) return { type: 'number', fits: fitsNumber };
  if (countWhere(sample, isDate) > sample.length / 2) return { type: 'date', fits: isDate };
  return undefined;
}

/** Chooses a column's type from its name and first cells, tidied. Undefined if they hold no value to go by. */
export function inferType(
  name: string,
  cells: string[],
  lines: number[],
  isFirst: boolean,
): Verdict | undefined {
  const present = cells.filter((text) => !isMissingQuantity(text));
  if (present.length === 0) return undefined;
  const quantity = quantityOf(present);
  if (!quantity) return textType(name, cells);

  const strays = present.filter((text) => !quantity.fits(text));
  if (!areStrays(strays, present)) {
    const example = `${quote(strays[0])} on line ${lines[cells.indexOf(strays[0])]}`;
    return { ...textType(name, cells), remark: `mixes ${quantity.type}s with text, such as ${example}` };
  }
  const coded =
    quantity.type === 'number'
      ? (idVerdict(name, present, isFirst) ?? codeVerdict(name, present))
      : undefined;
  return coded ?? { type: quantity.type };
}

/** Whether the cells that do not fit are slips or markers, as against values of their own like the 3+ of 0, 1, 2, 3+. */
function areStrays(strays: string[], present: string[]): boolean {
  if (strays.length <= Math.max(1, present.length / 50)) return true;
  if (new Set(present).size <= FEW_VALUES) return false;
  return strays.length <= present.length / 10 || new Set(strays).size <= 3;
}

/** Whole numbers that count the rows, or tell them apart. */
export function idVerdict(name: string, present: string[], isFirst: boolean): Verdict | undefined {
  if (!areWhole(present)) return undefined;
  const rows = present.length;
  const first = Number(present[0]);
  const namesRows = isIdName(name) || SERIAL_NAME.test(name);
  const mayCountRows =
    first <= 1 ? rows >= FEW_VALUES / 2 : isFirst && rows >= FEW_VALUES && !/year|age/i.test(name);
  if (mayCountRows && present.every((text, at) => Number(text) === first + at)) {
    return { type: 'ignored', reason: 'row numbers' };
  }
  const distinct = new Set(present).size;
  const isId = rows > FEW_VALUES ? namesRows && distinct >= 0.9 * rows : isIdName(name) && distinct === rows;
  return isId ? { type: 'ignored', reason: 'an ID' } : undefined;
}

/** Whole numbers that name something, such as a shop or a postal district, rather than measure it. */
function codeVerdict(name: string, present: string[]): Verdict | undefined {
  if (!areWhole(present)) return undefined;
  const padded = present.some((text) => /^0\d{4,}$/.test(text));
  if (!padded && !isIdName(name) && !POSTCODE_NAME.test(name)) return undefined;
  return { ...textType(name, present), remark: 'holds codes rather than quantities' };
}

function areWhole(cells: string[]): boolean {
  return cells.every((text) => /^\d+(\.0+)?$/.test(text));
}

function isIdName(name: string): boolean {
  return /(^|[\s_.-])(id|uuid|guid)$|^id[\s_.-]/i.test(name) || /[a-z](Id|ID)$/.test(name);
}

function textType(name: string, cells: string[]): Verdict {
  const present = cells.filter((text) => !isMissingName(text, false));
  const distinct = new Set([...new Set(present)].map(categoryKey)).size;
  const unique = distinct === present.length && distinct >= (isIdName(name) ? 2 : FEW_VALUES / 2);
  if (!unique && (distinct <= FEW_VALUES || distinct <= present.length / 2)) return { type: 'category' };
  const isProse = countWhere(present, (text) => text.includes(' ')) > present.length / 2;
  return { type: 'ignored', reason: isProse ? 'free text' : unique ? 'an ID' : 'too many different values' };
}
