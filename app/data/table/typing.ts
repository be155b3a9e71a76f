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
const ID_NAME = /(^|[\s_.-])(id|uuid|guid)$|^id[\s_.-]/i;
const CAMEL_ID_NAME = /[a-z](Id|ID)$/;
const SERIAL_NAME =
  /^(#|idx|index|row|key|unnamed: \d+)$|(^|[\s_.-])(no\.?|nr\.?|num|number|code|serial)$|[a-z]{4}id$/i;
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
  const whole = quantity.type === 'number' && present.every((text) => /^\d+(\.0+)?$/.test(text));
  return (whole ? codeType(name, present, isFirst) : undefined) ?? { type: quantity.type };
}

/** Whether the cells that do not fit are slips or markers, as against values of their own like the 3+ of 0, 1, 2, 3+. */
function areStrays(strays: string[], present: string[]): boolean {
  if (strays.length <= Math.max(1, present.length / 50)) return true;
  if (new Set(present).size <= FEW_VALUES) return false;
  return strays.length <= present.length / 10 || new Set(strays).size <= 3;
}

/** Whole numbers that name something rather than measure it. */
function codeType(name: string, present: string[], isFirst: boolean): Verdict | undefined {
  const numbers = present.map(Number);
  const distinct = new Set(present).size;
  const counts = numbers.every((value, at) => value === numbers[0] + at);
  const namedAsId = ID_NAME.test(name) || CAMEL_ID_NAME.test(name);
  const unique = distinct === present.length;

  if (counts && (name === '' ? numbers.length >= 3 : numbers.length >= FEW_VALUES / 2) && numbers[0] <= 1) {
    return { type: 'ignored', reason: 'row numbers' };
  }
  if (counts && isFirst && numbers.length >= FEW_VALUES && !/year|age|time/i.test(name)) {
    return { type: 'ignored', reason: 'row numbers' };
  }
  if (unique && (namedAsId || (SERIAL_NAME.test(name) && distinct > FEW_VALUES))) {
    return { type: 'ignored', reason: 'an ID' };
  }
  const padded = present.some((text) => /^0\d{3,}$/.test(text));
  if (!namedAsId && !padded && !POSTCODE_NAME.test(name)) return undefined;
  const verdict = textType(name, present);
  return verdict.type === 'ignored' ? verdict : { ...verdict, remark: 'holds codes rather than quantities' };
}

function textType(name: string, cells: string[]): Verdict {
  const present = cells.filter((text) => !isMissingName(text, false));
  const distinct = new Set([...new Set(present)].map(categoryKey)).size;
  const unique = distinct === present.length && distinct >= (ID_NAME.test(name) ? 2 : FEW_VALUES / 2);
  if (!unique && (distinct <= FEW_VALUES || distinct <= present.length / 2)) return { type: 'category' };
  const isProse = countWhere(present, (text) => text.includes(' ')) > present.length / 2;
  return { type: 'ignored', reason: isProse ? 'free text' : unique ? 'an ID' : 'too many different values' };
}
