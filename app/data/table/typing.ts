// Judges a column's type by its first cells.
import type { Notation } from '../conventions.ts';
import { countWhere, evenSample } from '../counting.ts';
import { categoryKey } from '../names.ts';
import { quote } from '../wording.ts';
import { isDate } from './dates.ts';
import { isMissingName, isMissingQuantity } from './missing.ts';
import { commonUnit, isNumber, readWritten, usesMagnitudes } from './numbers.ts';
import { isMagnitude } from './units.ts';

/** What reading found out about a column, beside its type and its gaps. */
export interface ColumnFacts extends Notation {
  /** Why the column is ignored, in a few words. */
  reason?: string;
  /** Whether an ignored column's cells are stored as keys: hashes, unless it `holds` numbers or dates. */
  isHashed?: boolean;
  holds?: Notation & { type: string };
  /** The text behind the commonest hashes. */
  names?: { key: number; name: string }[];
  /** A category column's values. A stored cell is a position in this list. */
  categories?: string[];
}

/** What a file says about one of its columns. */
export interface Declared {
  /** Left out where the type is to be worked out from the cells. */
  type?: string;
  isLabel?: boolean;
  /** A category column's values, each taken as it is written. */
  values?: string[];
  /** Gives NaN for a cell that does not follow the column's pattern for dates. */
  parseDate?: (text: string) => number;
}

/** A column in the head of its file, with what is known about it from elsewhere. */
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
  /** The type that the user gave it. */
  chosen?: string;
  declared?: Declared;
  trained?: ColumnFacts & { type: string };
  /** Absent while it has no value to go by. */
  choice?: TypeChoice;
  isHashed?: boolean;
}

export interface TypeChoice {
  type: string;
  /** Why the column is ignored. */
  reason?: string;
  /** What the user should hear about the choice, to follow the column's name. */
  remark?: string;
  /** The type that the user most likely wants if not this one. */
  otherwise?: string;
}

/** Numbers or dates, and the test for a cell of them. */
interface QuantityTest {
  type: 'number' | 'date';
  fits: (text: string) => boolean;
}

/** The first cells that are not missing, and the quantity that most of them are. */
export interface Recognition {
  present: string[];
  quantity?: QuantityTest;
}

export const PHRASES = 'names or short phrases';
export const ROW_NUMBERS: TypeChoice = { type: 'ignored', reason: 'row numbers', otherwise: 'number' };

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

/** The choice of the first of the types to claim the column. Undefined if its first cells hold no value to go by. */
export function recognisedType(
  head: ColumnHead,
  types: { recognise(head: ColumnHead, found: Recognition): TypeChoice | undefined }[],
): TypeChoice | undefined {
  const present = head.cells.filter((text) => !isMissingQuantity(text, head.markers));
  if (present.length === 0) return undefined;
  const found = { present, quantity: quantityOf(present) };
  return types.reduce((choice, type) => choice ?? type.recognise(head, found), mixedType(head, found));
}

/** The test for a cell of a column of numbers or dates, if most of its cells, or of its many values, are such. */
export function quantityOf(present: string[]): QuantityTest | undefined {
  const values = [...new Set(present)];
  const isVaried = values.length > FEWEST_MEASUREMENTS;
  return mostOf(evenSample(present)) ?? (isVaried ? mostOf(evenSample(values)) : undefined);
}

function mostOf(some: string[]): QuantityTest | undefined {
  const unit = commonUnit(some);
  const isOwn = usesMagnitudes(some) ? isMagnitude : unit && ((own: string) => own === unit);
  const fits = (text: string) => isNumber(text) || Boolean(isOwn && isOwn(readWritten(text)?.unit ?? ''));
  if (countWhere(some, fits) > some.length / 2) return { type: 'number', fits };
  return countWhere(some, isDate) > some.length / 2 ? { type: 'date', fits: isDate } : undefined;
}

/** The type for a column whose numbers or dates stand among too much text. */
function mixedType(head: ColumnHead, { present, quantity }: Recognition): TypeChoice | undefined {
  const strays = quantity ? present.filter((text) => !quantity.fits(text)) : [];
  if (!quantity || areStrays(strays, present)) return undefined;
  const example = `${quote(strays[0])} on line ${head.lines[head.cells.indexOf(strays[0])]}`;
  const remark = `mixes ${quantity.type}s with text, such as ${example}`;
  return { ...textType(head), remark, otherwise: quantity.type };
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

/** Whole numbers that count the rows, or tell them apart. */
export function identifierType(head: ColumnHead): TypeChoice | undefined {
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
export function codeType(head: ColumnHead): TypeChoice | undefined {
  const { name, cells } = head;
  const isCode =
    matches(name, ID_NAME) || POSTCODE_NAME.test(name) || cells.some((text) => /^0\d{4,}$/.test(text));
  if (!isCode || !areWhole(cells)) return undefined;
  return { ...textType(head), remark: 'holds codes rather than quantities', otherwise: 'number' };
}

export function textType({ name, cells, isUnnamed, markers }: ColumnHead): TypeChoice {
  const present = cells.filter((text) => !isMissingName(text, markers));
  const distinct = new Set([...new Set(present)].map(categoryKey)).size;
  const unique =
    distinct === present.length && distinct >= (isUnnamed || matches(name, ID_NAME) ? 2 : FEW_VALUES / 2);
  if (!unique && (distinct <= FEW_VALUES || distinct <= present.length / 2)) return { type: 'category' };
  if (unique && isUnnamed) return { type: 'ignored', reason: 'row names' };
  const hasWords = countWhere(present, (text) => text.includes(' ')) > present.length / 2;
  if (hasWords) return { type: 'ignored', reason: PHRASES, otherwise: 'text' };
  return { type: 'ignored', reason: unique ? 'an ID' : 'too many different values' };
}

function areWhole(cells: string[]): boolean {
  return cells.length > 0 && cells.every((text) => /^\d+(\.0+)?$/.test(text));
}

function matches(name: string, patterns: RegExp[]): boolean {
  return patterns.some((pattern) => pattern.test(name));
}
