import { InputError } from '../../errors.ts';
import type { Column, ColumnType, Decimal, Layout, Purpose, ReadOptions } from '../dataset.ts';
import { matchColumns } from '../match-columns.ts';
import { columnFinder, columnKey, positionIn, tidy } from '../names.ts';
import { quote, quoteSome } from '../wording.ts';
import {
  CategoryReader,
  DateReader,
  IgnoredReader,
  NumberReader,
  typeOption,
  UndecidedReader,
  type Choice,
  type ColumnReader,
} from './column-readers.ts';
import { detectDateOrder } from './dates.ts';
import { LABEL_NAMES } from './header.ts';
import { holdsCodes, isMissingQuantity } from './missing.ts';
import { commonUnit, detectDecimal, isNumber } from './numbers.ts';
import { RowFilter } from './row-filter.ts';
import type { Shape } from './shape.ts';
import type { Table } from './table.ts';
import { idVerdict, inferType, type Verdict } from './typing.ts';

/** How each column of a table is to be read. */
export interface Plan {
  /** The label's position among the columns, or -1. */
  label: number;
  /** Whether the label column is known to hold classes. */
  labelTrusted: boolean;
  naIsClass: boolean;
  /** One for each column but the label. */
  readers: ColumnReader[];
  warnings: string[];
}

const NOT_USED: Verdict = { type: 'ignored', reason: 'not used in training' };

export function planColumns(table: Table, shape: Shape, purpose: Purpose): Plan {
  const { names } = shape;
  const { options } = table;
  const { like } = purpose;
  const byName = Boolean(like?.hasHeader && (shape.header ?? table.declared));

  const label = findLabel(names, options, purpose, byName);
  const chosen = new Map(options.types?.map(({ column, type }) => [locate(names, column, 'types'), type]));
  const positions = [...names.keys()].filter((position) => position !== label);
  if (positions.length === 0) {
    throw new InputError(
      'the file has only one column. If its lines hold several, give --separator.',
      'separator',
    );
  }

  const rows = RowFilter.sample(table, shape);
  const lines = rows.map(({ line }) => line);
  const samples = names.map((_, position) => rows.map(({ cells }) => tidy(cells[position])));
  const trained = like && matchTraining(like, positions, names, byName);
  const verdictOf = (position: number): Verdict | undefined => {
    const type = chosen.get(position) ?? trained?.get(position)?.type;
    if (type) return chosen.has(position) || type !== 'ignored' ? { type, reason: 'by choice' } : NOT_USED;
    if (trained) return NOT_USED;
    const [name, cells] = [names[position], samples[position]];
    const declared = table.declared?.[position].type;
    if (declared)
      return (
        (declared === 'number' ? idVerdict(name, cells, position === 0) : undefined) ?? { type: declared }
      );
    if (position === 0 && shape.unnamedFirst && areRowNames(cells))
      return { type: 'ignored', reason: 'row names' };
    return inferType(name, cells, lines, position === 0);
  };
  const verdicts = positions.map(verdictOf);
  // A count that is all there is to learn from was surely meant as a feature.
  if (verdicts.length === 1 && verdicts[0]?.reason === 'row numbers') verdicts[0] = { type: 'number' };

  const numberCells = positions.flatMap((position, at) =>
    verdicts[at]?.type === 'number' ? samples[position].slice(0, 500) : [],
  );
  const style = { options, decimal: table.declared ? '.' : detectDecimal(numberCells) };
  return {
    label,
    labelTrusted: Boolean(like) || (chosen.get(label) ?? table.declared?.[label]?.type) === 'category',
    naIsClass: label >= 0 && (table.declared !== undefined || holdsCodes(samples[label])),
    readers: positions.map((position, at) => {
      const [name, verdict] = [names[position], verdicts[at]];
      const column = { name, trained: trained?.get(position), declared: table.declared !== undefined };
      if (verdict) return createReader(verdict, column, samples[position], style);
      return new UndecidedReader(name, (type, text) => createReader({ type }, column, [text], style));
    }),
    warnings: positions.flatMap((position, at) =>
      verdictWarnings(names[position], verdicts[at], chosen.has(position)),
    ),
  };
}

function locate(names: string[], column: string, field: keyof ReadOptions): number {
  const position = positionIn(names, column);
  if (position >= 0) return position;
  throw new InputError(
    `there is no column ${quote(column)}. The columns are ${quoteSome(names, 20)}.`,
    field,
  );
}

function findLabel(
  names: string[],
  options: ReadOptions,
  { like, labels }: Purpose,
  byName: boolean,
): number {
  const optional = labels === 'optional';
  const byPosition = like !== undefined && !byName;
  if (byPosition && optional && names.length === like.columns.length) return -1;
  if (options.label !== undefined) {
    const isAbsent = optional && byName && columnFinder(names)(options.label) < 0;
    const namesTrainingLabel = like !== undefined && columnKey(options.label) === columnKey(like.label ?? '');
    // A position may have been meant for the training file, whose columns can be in another order.
    const yields = byName && /^\d+$/.test(options.label) && columnFinder(names)(like?.label ?? '') >= 0;
    if (!isAbsent && !namesTrainingLabel && !yields) return locate(names, options.label, 'label');
  }
  if (byPosition) return Math.min(like.labelPosition ?? like.columns.length, names.length - 1);
  if (like) {
    const position = like.label === null ? -1 : columnFinder(names)(like.label);
    if (position >= 0 || optional) return position;
    throw new InputError(
      `the label column ${quote(like.label ?? 'class')} is missing. The columns are ${quoteSome(names, 20)}.`,
      'label',
    );
  }
  const keys = names.map(columnKey);
  const named = LABEL_NAMES.map((name) => keys.indexOf(name)).find((position) => position >= 0);
  return named ?? names.length - 1;
}

/** The training column that each of the file's columns stands for. */
function matchTraining(
  like: Layout,
  positions: number[],
  names: string[],
  byName: boolean,
): Map<number, Column> {
  const own = positions.map((position) => names[position]);
  const matches = matchColumns(like.columns, own, byName);
  return new Map(matches.flatMap((at, column) => (at < 0 ? [] : [[positions[at], like.columns[column]]])));
}

function areRowNames(cells: string[]): boolean {
  return new Set(cells).size === cells.length && cells.every((text) => /^\d+$/.test(text) || !isNumber(text));
}

function createReader(
  { type, reason }: Verdict,
  { name, trained, declared }: { name: string; trained?: Column; declared: boolean },
  cells: string[],
  { options, decimal }: { options: ReadOptions; decimal?: Decimal },
): ColumnReader {
  const european = options.separator === ';';
  switch (type) {
    case 'number': {
      const found =
        detectDecimal(cells) ?? decimal ?? (trained && (trained.decimal ?? (european ? undefined : '.')));
      const unit = commonUnit(cells.filter((text) => !isMissingQuantity(text)).slice(0, 200));
      return new NumberReader(name, choose(options.decimal, found, european ? ',' : '.'), unit);
    }
    case 'date': {
      const dotted = cells.some((text) => /^\d\d?\.\d\d?\./.test(text));
      const found = detectDateOrder(cells) ?? trained?.dateOrder ?? (dotted ? 'dmy' : undefined);
      return new DateReader(name, choose(options.dateOrder, found, european ? 'dmy' : 'mdy'));
    }
    case 'category':
      return new CategoryReader(
        name,
        trained?.categories ? holdsNa(trained.categories) : declared || holdsCodes(cells),
      );
    case 'ignored':
      return new IgnoredReader(name, reason ?? 'by choice');
  }
}

function holdsNa(categories: string[]): boolean {
  return categories.includes('NA') || holdsCodes(categories);
}

function choose<T>(given: T | undefined, found: T | undefined, guess: T): Choice<T> {
  if (given !== undefined) return { value: given, basis: 'given' };
  return found === undefined ? { value: guess, basis: 'guessed' } : { value: found, basis: 'found' };
}

function verdictWarnings(name: string, verdict: Verdict | undefined, chosen: boolean): string[] {
  if (!verdict || chosen || verdict === NOT_USED || (verdict.type !== 'ignored' && !verdict.remark))
    return [];
  const outcome = verdict.type === 'ignored' ? `is ignored (${verdict.reason})` : 'is read as categories';
  const other: ColumnType = verdict.remark || verdict.reason === 'row numbers' ? 'number' : 'category';
  const cause = verdict.remark ? `${verdict.remark}, and ` : '';
  return [`Column ${quote(name)} ${cause}${outcome}. To change that, use ${typeOption(name, other)}.`];
}
