import type { ColumnType } from '../dataset.ts';
import { categoryKey } from '../names.ts';
import { quote } from '../wording.ts';
import { isDate, parseDuration } from './dates.ts';
import { isMissingName, isMissingQuantity } from './missing.ts';
import { commonUnit, isNumber, readWritten } from './numbers.ts';
import { countWhere, evenSample } from './table.ts';

/** A column in the head of its file. */
export interface ColumnHead {
  name: string;
  /** Tidied. */
  cells: string[];
  lines: number[];
  isFirst: boolean;
  /** Whether the header leaves out its name, as R and pandas do for row names. */
  isUnnamed: boolean;
  /** Whether the file has no header, so that the name tells nothing. */
  isMadeUp: boolean;
  /** Whether the table has a column named y, so that one named x is its fellow coordinate. */
  hasY: boolean;
  /** The user's markers for missing values. */
  markers?: string[];
}

export interface Verdict {
  type: ColumnType;
  /** Why the column is ignored. */
  reason?: string;
  /** What the user should hear about the choice, to follow the column's name. */
  remark?: string;
  /** The type that the user most likely wants if not this one. */
  otherwise?: ColumnType;
}

interface Quantity {
  type: 'number' | 'date';
  fits: (text: string) => boolean;
}

export const ROW_NUMBERS: Verdict = { type: 'ignored', reason: 'row numbers', otherwise: 'number' };

/** With more distinct values than this, a column is no longer an obvious set of categories. */
export const FEW_VALUES = 20;
/** With fewer distinct numbers than this, nothing shows that they measure something. */
const FEWEST_MEASUREMENTS = 6;
const ID_NAME = [/(^|[\s_.-])(id|uuid|guid)$|^id[\s_.-]/i, /[a-z](Id|ID)$/];
/** These suggest an ID only where the values are all different, too. */
const SERIAL_NAME = [
  /^(#|idx|index|key|unnamed: \d+)$|(^|[\s_.-])(no\.?|nr\.?|number|code|serial|phone|#)$/i,
  /^(row|record|case|sample|subject|patient|user|customer|account|order|item)(id|no|num|number)?$/i,
];
/** What R and pandas call a column of row numbers that they have read back. */
const INDEX_NAME = /^(X(\.\d+)?|\.\.\.\d+|Unnamed: \d+(\.\d+)?|level_0)$/;
const POSTCODE_NAME = /(^|[\s_.-])(zip|post(al)?[\s_.-]?code|zipcode|plz)($|[\s_.-])/i;

/** The test for a cell of a column of numbers or dates, if most of its cells, or of its many values, are such. */
export function quantityOf(present: string[]): Quantity | undefined {
  const values = [...new Set(present)];
  const isVaried = values.length > FEWEST_MEASUREMENTS;
  return mostOf(evenSample(present)) ?? (isVaried ? mostOf(evenSample(values)) : undefined);
}

function mostOf(some: string[]): Quantity | undefined {
  const unit = commonUnit(some);
  const fits = (text: string) => isNumber(text) || (unit !== undefined && readWritten(text)?.unit === unit);
  if (countWhere(some, fits) > some.length / 2) return { type: 'number', fits };
  return countWhere(some, isDate) > some.length / 2 ? { type: 'date', fits: isDate } : undefined;
}

/** Chooses a column's type. Undefined if its first cells hold no value to go by. */
export function inferType(head: ColumnHead): Verdict | undefined {
  const { cells, lines, markers } = head;
  const present = cells.filter((text) => !isMissingQuantity(text, markers));
  if (present.length === 0) return undefined;
  const quantity = quantityOf(present);
  if (!quantity) return textType(head);

  const strays = present.filter((text) => !quantity.fits(text));
  if (!areStrays(strays, present)) {
    const example = `${quote(strays[0])} on line ${lines[cells.indexOf(strays[0])]}`;
    return {
      ...textType(head),
      remark: `mixes ${quantity.type}s with text, such as ${example}`,
      otherwise: quantity.type,
    };
  }
  if (quantity.type === 'date') {
    const exceedsDay = present.map(parseDuration).some((days) => days > 1 || days < 0);
    return { type: exceedsDay && areDurations(present) ? 'number' : 'date' };
  }
  const filled = { ...head, cells: present };
  return idVerdict(filled) ?? codeVerdict(filled) ?? { type: 'number' };
}

/** Whether the cells that do not fit are slips or markers, as against values of their own like the 3+ of 0, 1, 2, 3+. */
function areStrays(strays: string[], present: string[]): boolean {
  if (strays.length <= Math.max(1, present.length / 50)) return true;
  const words = new Set(strays);
  const values = [...new Set(present)].filter((text) => !words.has(text));
  const recur = values.length <= (present.length - strays.length) / 2;
  const mayBeCategories = values.length < FEWEST_MEASUREMENTS || (recur && areWhole(values));
  if (values.length + words.size <= FEW_VALUES && mayBeCategories) return false;
  return strays.length <= present.length / 10 || words.size <= 3;
}

export function areDurations(cells: string[]): boolean {
  const some = evenSample(cells.filter((text) => /\d/.test(text)));
  return countWhere(some, (text) => !Number.isNaN(parseDuration(text))) > some.length / 2;
}

/** Whole numbers that count the rows, or tell them apart. */
export function idVerdict(head: ColumnHead): Verdict | undefined {
  const { name, cells, isFirst, isUnnamed, isMadeUp, hasY } = head;
  if (!areWhole(cells)) return undefined;
  const rows = cells.length;
  const first = Number(cells[0]);
  const mayCount =
    first <= 1 ? rows >= FEW_VALUES / 2 : isFirst && rows >= FEW_VALUES && !/year|age/i.test(name);
  if (mayCount && cells.every((text, at) => Number(text) === first + at)) return ROW_NUMBERS;

  const distinct = new Set(cells).size;
  if (isUnnamed && distinct === rows) return ROW_NUMBERS;
  const isIndex = INDEX_NAME.test(name) && !(name === 'X' && hasY);
  if (isIndex && rows >= FEW_VALUES / 2 && distinct >= 0.9 * rows) return ROW_NUMBERS;
  const isLong = isFirst && isMadeUp && countWhere(cells, (text) => Number(text) >= 1e5) > 0.8 * rows;
  const suggestsId = matches(name, ID_NAME) || matches(name, SERIAL_NAME) || isLong;
  const isId =
    rows > FEW_VALUES ? suggestsId && distinct >= 0.9 * rows : matches(name, ID_NAME) && distinct === rows;
  return isId ? { type: 'ignored', reason: 'an ID', otherwise: 'number' } : undefined;
}

/** Whole numbers that name something, such as a shop or a postal district, rather than measure it. */
function codeVerdict(head: ColumnHead): Verdict | undefined {
  const { name, cells } = head;
  const isCode =
    matches(name, ID_NAME) || POSTCODE_NAME.test(name) || cells.some((text) => /^0\d{4,}$/.test(text));
  if (!isCode || !areWhole(cells)) return undefined;
  return { ...textType(head), remark: 'holds codes rather than quantities', otherwise: 'number' };
}

function textType({ name, cells, isUnnamed, markers }: ColumnHead): Verdict {
  const present = cells.filter((text) => !isMissingName(text, markers));
  const distinct = new Set([...new Set(present)].map(categoryKey)).size;
  const unique =
    distinct === present.length && distinct >= (isUnnamed || matches(name, ID_NAME) ? 2 : FEW_VALUES / 2);
  if (!unique && (distinct <= FEW_VALUES || distinct <= present.length / 2)) return { type: 'category' };
  if (unique && isUnnamed) return { type: 'ignored', reason: 'row names' };
  const isProse = countWhere(present, (text) => text.includes(' ')) > present.length / 2;
  return { type: 'ignored', reason: isProse ? 'free text' : unique ? 'an ID' : 'too many different values' };
}

function areWhole(cells: string[]): boolean {
  return cells.length > 0 && cells.every((text) => /^\d+(\.0+)?$/.test(text));
}

function matches(name: string, patterns: RegExp[]): boolean {
  return patterns.some((pattern) => pattern.test(name));
}
