import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import type { Column, ColumnType, TrainingColumns, Purpose } from '../dataset.ts';
import { matchColumns } from '../match-columns.ts';
import { columnFinder, tidy } from '../names.ts';
import { quote, typeSetting, type Warning } from '../wording.ts';
import { CategoryReader, IgnoredReader, UndecidedReader, type ColumnReader } from './column-readers.ts';
import { findLabel, locateColumn } from './label-column.ts';
import { holdsCodes } from './missing.ts';
import { TableNotation } from './notation.ts';
import { commonUnit } from './numbers.ts';
import { DateReader, NumberReader } from './quantity-readers.ts';
import { RowFilter } from './row-filter.ts';
import type { Shape } from './shape.ts';
import type { RawTable } from './table.ts';
import { idVerdict, inferType, ROW_NUMBERS, type Sample, type Verdict } from './typing.ts';

/** How each column of a table is to be read. */
export interface Plan {
  /** The label's position among the columns, or -1. */
  label: number;
  /** Whether the label column is known to hold classes. */
  labelTrusted: boolean;
  naIsClass: boolean;
  /** One for each column but the label. */
  readers: ColumnReader[];
  warnings: Warning[];
}

/** A column's first cells, with what is known about it from elsewhere. */
interface Candidate extends Sample {
  chosen?: ColumnType;
  declared?: ColumnType;
  trained?: Column;
  verdict?: Verdict;
}

export function planColumns(table: RawTable, shape: Shape, purpose: Purpose): Plan {
  const { like } = purpose;
  const byName = Boolean(like?.hasHeader && (shape.header ?? table.declared));
  const label = findLabel(shape.names, table.options.label, purpose, byName);
  const columns = candidates(table, shape, like);
  const labelColumn = label < 0 ? undefined : columns.splice(label, 1)[0];
  if (columns.length === 0) {
    throw new InputError(
      message`the file has only one column. If its lines hold several, give ${{ setting: 'separator' }}.`,
      'separator',
    );
  }

  if (like) {
    const names = columns.map(({ name }) => name);
    for (const [trained, position] of matchColumns(like.columns, names, byName).entries()) {
      if (position >= 0) columns[position].trained = like.columns[trained];
    }
  }
  for (const column of columns) column.verdict = verdictOf(column, like !== undefined);
  // A count that is all there is to learn from was surely meant as a feature.
  if (columns.length === 1 && columns[0].verdict === ROW_NUMBERS) columns[0].verdict = { type: 'number' };

  const cellsOf = (type: ColumnType) =>
    columns.flatMap(({ verdict, cells }) => (verdict?.type === type ? cells : []));
  const notation = new TableNotation(table, cellsOf('number'), cellsOf('date'));
  return {
    label,
    labelTrusted: like !== undefined || (labelColumn?.chosen ?? labelColumn?.declared) === 'category',
    naIsClass: labelColumn !== undefined && naIsValue(labelColumn),
    readers: columns.map((column) => createReader(column, notation)),
    warnings: like ? [] : columns.flatMap(verdictWarnings),
  };
}

function candidates(table: RawTable, shape: Shape, like: TrainingColumns | undefined): Candidate[] {
  const rows = RowFilter.sample(table, shape);
  const lines = rows.map(({ line }) => line);
  // Beside training data, a choice may have been made for that file, where the columns can be others.
  const locate = like
    ? columnFinder(shape.names)
    : (column: string) => locateColumn(shape.names, column, 'types');
  const chosen = new Map(table.options.types?.map(({ column, type }) => [locate(column), type]));
  return shape.names.map((name, position) => ({
    name,
    cells: rows.map(({ cells }) => tidy(cells[position])),
    lines,
    isFirst: position === 0,
    isUnnamed: position === 0 && shape.unnamedFirst,
    isMadeUp: !shape.header && !table.declared,
    chosen: chosen.get(position),
    declared: table.declared?.[position].type,
  }));
}

function verdictOf(column: Candidate, followsTraining: boolean): Verdict | undefined {
  const { chosen, declared, trained } = column;
  if (chosen) return { type: chosen, reason: 'by choice' };
  if (followsTraining) return { type: trained?.type ?? 'ignored', reason: 'not used in training' };
  if (!declared) return inferType(column);
  return (declared === 'number' ? idVerdict(column) : undefined) ?? { type: declared };
}

function createReader(column: Candidate, notation: TableNotation): ColumnReader {
  const { name, cells, trained, verdict } = column;
  switch (verdict?.type) {
    case 'number':
      return new NumberReader(name, notation.decimalOf(cells, trained), commonUnit(cells));
    case 'date':
      return new DateReader(name, notation.dateOrderOf(cells, trained));
    case 'category':
      return new CategoryReader(name, naIsValue(column));
    case 'ignored':
      return new IgnoredReader(name, verdict.reason);
    case undefined:
      return new UndecidedReader(name, (type, text) =>
        createReader({ ...column, cells: [text], verdict: { type } }, notation),
      );
  }
}

function naIsValue({ cells, declared, trained }: Candidate): boolean {
  if (trained?.categories) return trained.categories.includes('NA') || holdsCodes(trained.categories);
  return declared === 'category' || holdsCodes(cells);
}

function verdictWarnings({ name, verdict, chosen }: Candidate): Warning[] {
  if (!verdict || chosen || (verdict.type !== 'ignored' && !verdict.remark)) return [];
  const cause = verdict.remark ? `${verdict.remark}, and ` : '';
  const outcome = verdict.type === 'ignored' ? `is ignored (${verdict.reason})` : 'is read as categories';
  const other = verdict.otherwise ?? 'category';
  return [
    message`Column ${quote(name)} ${cause}${outcome}. To change that, use ${typeSetting(name, other)}.`,
  ];
}
