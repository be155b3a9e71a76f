// How an export reads raw cells. `predict` sees a whole column and an export one cell, so it takes only the ways of
// writing that the training column settles, and refuses the rest.
import { category } from '../../data/columns/category.ts';
import { spanOfModel } from '../../data/columns/number.ts';
import { flagValue } from '../../data/columns/number-reader.ts';
import type { QuantityColumn } from '../../data/columns/quantity.ts';
import type { Conventions, DateOrder } from '../../data/conventions.ts';
import { type Encoding, usedColumns } from '../../data/encoding/schema.ts';
import { categoryKey } from '../../data/names.ts';
import { DAYS, lastYearOf } from '../../data/table/dates.ts';
import { isMissingName, markedNumber } from '../../data/table/missing.ts';
import { conversion, splitUnit } from '../../data/table/units.ts';
import { TRUTH_WORDS, truthFinder, truthOf } from '../../data/truth.ts';
import { type Lowering, sourcesOf } from './lowering.ts';

const USUAL_MARKERS = [
  ...['', '?', '??', '???', '-', '--', '---', '–', '—', '.', '..', '...'],
  ...['\\n', '<na>', 'n/a', 'n.a', 'n.a.', 'na', 'nan', '-nan', 'nat', 'null', 'none', 'nil', 'missing'],
  ...['#n/a', '#nv', '#div/0!', '#value!', '#ref!', '#name?', '#num!', '#null!'],
];
/** `predict` reads any word among numbers as missing. This one cannot be a slip. */
const UNKNOWN = 'unknown';
const MAGNITUDES = ['k', 'K', 'M', 'B', 'bn'];
/** A column that came this near to 1,000 may group its thousands. */
const NEARLY_THOUSANDS = 500;

/** What the mark in 1.234 or 1,234 is. */
type Mark = 'decimal' | 'thousands' | 'unclear';

export interface NumberCells {
  kind: 'number';
  point: Mark;
  comma: Mark;
  /** It may stand before the digits, and then counts as if it came last. */
  currency: string;
  /** What may follow the digits, each with its factor. */
  units: [unit: string, factor: number][];
  /** Among percentages, a bare number up to this size may be a share of 1. */
  shares: number;
  /** Whether 1 and 0 may be spelled as true and false. */
  flag: boolean;
  durations: boolean;
}

export interface DateCells {
  kind: 'date';
  order: DateOrder | 'unclear';
  /** Two digits stand for one of the hundred years up to this one. */
  lastYear: number;
}

export interface CategoryCells {
  kind: 'category';
  categories: string[];
  /** The position for each word for true or false, in lower case. */
  truths: [word: string, position: number][];
}

export interface TextCells {
  kind: 'text';
  name: string;
  terms: string[];
  weights: number[];
}

export type ColumnCells = { name: string; column: number; typical: string } & (
  NumberCells | DateCells | CategoryCells | TextCells
);

export interface CellReading {
  columns: ColumnCells[];
  conventions: Conventions;
  /** What stands for a missing value. Unless they are the user's own, the words are in lower case and fit any. */
  missing: { words: string[]; numbers: number[]; areOwn: boolean };
}

function numberCells(column: QuantityColumn): NumberCells {
  const { unit = '', decimal, curve, offset, factor, fill } = column;
  const usual = Math.max(...(spanOfModel(column) ?? [0]).map(Math.abs));
  // A curve's first and last points lie far beyond the training values.
  const ends = curve && curve.values.length > 2 ? curve.values.slice(1, -1) : [Math.abs(offset) + 3 / factor];
  const isLarge = Math.max(usual, ...ends.map(Math.abs)) >= NEARLY_THOUSANDS;
  const { base, isMoney } = splitUnit(unit);
  const currency = isMoney ? base : '';
  const amounts =
    isMoney || (!unit && isLarge) ? [base, ...MAGNITUDES.flatMap((size) => [size, base + size])] : [];
  const units = [...new Set([unit, ...amounts])].map((own): [string, number] => [
    currency && own.includes(currency) ? own.replace(currency, '').trim() + currency : own,
    own === unit ? 1 : conversion({ unit: own }, column),
  ]);
  const commaAsDecimal = Math.abs(fill) < 1000 ? 'decimal' : 'unclear';
  return {
    kind: 'number',
    point: decimal === ',' && isLarge ? 'thousands' : 'decimal',
    comma: decimal === ',' ? commaAsDecimal : isLarge ? 'thousands' : 'unclear',
    currency,
    units: [...new Map(units)].filter(([own, size]) => own && own !== DAYS && size > 0),
    shares: unit === '%' ? usual / 50 : 0,
    flag: flagValue('true', column) === 1,
    durations: unit === DAYS,
  };
}

/** A cell's position among the categories as `predict` finds it, or -1. */
function positionFinder(categories: string[], conventions: Conventions): (cell: string) => number {
  const parse = category.parser({ name: '', type: 'category', categories, commonest: '' }, conventions);
  return (cell) => {
    const isMarked = conventions.missing && isMissingName(cell.trim(), conventions.missing);
    return isMarked || Number.isNaN(parse(cell)) ? -1 : parse(cell);
  };
}

/** With a lowering, only of the columns that it looks at. */
export function cellReading(encoding: Encoding, lowering?: Lowering): CellReading {
  const { conventions = {} } = encoding;
  const needed = lowering && new Set(sourcesOf(lowering).map(({ column }) => column));
  const columns = usedColumns(encoding)
    .filter(({ position }) => needed?.has(position) ?? true)
    .map(({ column, type, position }): ColumnCells => {
      const place = { name: column.name, column: position, typical: type.field(column).typical };
      if (column.type === 'number') return { ...place, ...numberCells(column) };
      if (column.type === 'date') {
        const lastYear = lastYearOf([], column.span);
        return { ...place, kind: 'date', order: column.dateOrder ?? 'unclear', lastYear };
      }
      if (column.type === 'text')
        return { ...place, kind: 'text', terms: column.terms, weights: column.weights };
      const { categories } = column;
      const find = truthFinder(conventions.exactNames ? [] : categories);
      const truths = TRUTH_WORDS.map((word): [string, number] => [word, find(word)]);
      return { ...place, kind: 'category', categories, truths: truths.filter(([, at]) => at >= 0) };
    });
  const own = conventions.missing;
  const missing = {
    words: own ? [...new Set(['', ...own])] : [...USUAL_MARKERS, UNKNOWN],
    numbers: own?.map(markedNumber).filter(Number.isFinite) ?? [],
    areOwn: own !== undefined,
  };
  return { columns, conventions, missing };
}

export const FLAG_WORDS = TRUTH_WORDS.map((word): [string, number] => [word, Number(truthOf(word))]);

/** The number that a category's name spells, or NaN. */
export function numberNamed(name: string): number {
  const key = categoryKey(name);
  return /\d/.test(key) && categoryKey(`+${name.replace(/^[+-]/, '')}`)[0] !== '+' ? Number(key) : NaN;
}

/**
 * For what compares text exactly: the categories in their usual other spellings, each with the position that `predict`
 * gives it. A data frame drops the zeros before a number, and adds .0 to a column that has gaps.
 */
export function spellingsOf(
  { categories, truths }: CategoryCells,
  conventions: Conventions,
): Map<string, number> {
  const longest = categories.reduce((most, { length }) => Math.max(most, length), 0);
  const spellings = [...categories, ...truths.map(([word]) => word)].flatMap((name) => {
    const number = numberNamed(name);
    if (!Number.isNaN(number))
      return [name, `${number}`, `${number}.0`, `${number}.00`, `${number}`.padStart(longest, '0')];
    const lower = name.toLowerCase();
    const raised = [/^./u, /(?<!\p{L})\p{L}/gu].map((first) =>
      lower.replace(first, (own) => own.toUpperCase()),
    );
    return [name, lower, name.toUpperCase(), ...raised, name.normalize('NFD'), name.replace(/[‘’]/g, "'")];
  });
  const find = positionFinder(categories, conventions);
  const found = [...new Set(spellings)].map((text): [string, number] => [text, find(text)]);
  return new Map(found.filter(([, position]) => position >= 0));
}
