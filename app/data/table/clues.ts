import type { Column, ColumnType, TrainingColumns } from '../dataset.ts';
import { columnFinder, columnKey, tidy } from '../names.ts';
import { locateColumn } from './label-column.ts';
import { DataRowFilter } from './row-filter.ts';
import type { Shape } from './shape.ts';
import type { DeclaredColumn, RawTable } from './table.ts';
import type { ColumnHead, Verdict } from './typing.ts';

/** A column's first cells, with what is known about it from elsewhere. */
export interface ColumnClues extends ColumnHead {
  chosen?: ColumnType;
  declared?: Omit<DeclaredColumn, 'name'>;
  trained?: Column;
  verdict?: Verdict;
}

export function gatherClues(
  table: RawTable,
  shape: Shape,
  like: TrainingColumns | undefined,
  markers: string[] | undefined,
): ColumnClues[] {
  const rows = DataRowFilter.sample(table, shape);
  const lines = rows.map(({ line }) => line);
  // A test file is read with the training file’s options, which may name a column that it lacks.
  const locate = like
    ? columnFinder(shape.names)
    : (column: string) => locateColumn(shape.names, column, 'types');
  const chosen = new Map(table.options.types?.map(({ column, type }) => [locate(column), type]));
  const hasY = shape.names.some((name) => columnKey(name) === 'y');
  return shape.names.map((name, position) => ({
    name,
    cells: rows.map(({ cells }) => tidy(cells[position])),
    lines,
    isFirst: position === 0,
    isUnnamed: position === 0 && shape.unnamedFirst,
    isMadeUp: !shape.header && !table.declared,
    hasY,
    // A question mark is part of ARFF's syntax.
    markers: markers && table.declared ? [...markers, '?'] : markers,
    chosen: chosen.get(position),
    declared: shape.declared?.[position],
  }));
}
