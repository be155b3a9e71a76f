import { InputError } from '../../core/errors.ts';
import { message, type Message } from '../../core/message.ts';
import { isNumeric } from '../../core/target.ts';
import { IGNORED, NO_VALUES } from '../columns/ignored.ts';
import { COLUMN_TYPES, typeOf } from '../columns/registry.ts';
import type { Conventions } from '../conventions.ts';
import type { Purpose, ReadOptions, TrainingColumns } from '../dataset.ts';
import { takesOption } from '../formats/registry.ts';
import { matchColumns } from '../match-columns.ts';
import { columnFinder, columnKey, tidy } from '../names.ts';
import { quote, typeSetting } from '../wording.ts';
import { columnReader } from './column-reader.ts';
import { detectDateOrder } from './dates.ts';
import { chooseLabel, locateColumn, matchLabel } from './label-column.ts';
import { planLabel } from './label-plan.ts';
import { isMissingName } from './missing.ts';
import { detectDecimal } from './numbers.ts';
import { headRows } from './row-filter.ts';
import {
  chooseSequenceColumn,
  MARKS_SEQUENCES,
  matchSequenceColumn,
  SequenceReader,
} from './sequence-column.ts';
import type { Shape } from './shape.ts';
import type { RawTable, Row } from './table.ts';
import { type ColumnHead, recognisedType, ROW_NUMBERS, type TypeChoice } from './typing.ts';

/** This many ignored columns are stored as hashes, which at most doubles a chunk. */
const MOST_HASHED = 64;

/** How each column of a table is to be read. The label's position is -1 if there is none. */
export function planColumns(table: RawTable, shape: Shape, purpose: Purpose, conventions: Conventions) {
  const { like } = purpose;
  const { hasNames } = shape;
  const byName = Boolean(like?.hasHeader) && hasNames;
  if (table.options.missing !== undefined) conventions.missing = markersIn(table.options, shape.body, like);
  const columns = columnHeads(table, shape, like, conventions.missing);
  let marker = like ? undefined : chooseSequenceColumn(columns, table.options.sequence);
  const choice = like
    ? { position: matchLabel(shape.names, table.options.label, like, purpose.labels, byName) }
    : chooseLabel(columns, table.options.label);
  const labelPosition = choice.position;
  const [label] =
    labelPosition < 0 ? [{ ...columns[0], name: '', cells: [] }] : columns.splice(labelPosition, 1);
  if (label === marker) {
    throw new InputError(
      message`column ${quote(label.name)} cannot be the label and mark the sequences too. Name the label with ${{ setting: 'label' }}.`,
      'sequence',
    );
  }
  if (columns.length === 0) {
    if (!takesOption(table.format, 'separator')) {
      throw new InputError(
        'the table has only one column. Give the label and each feature a column of its own.',
      );
    }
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
    marker = matchSequenceColumn(columns, like, table.options.sequence);
  }
  if (marker && isNumeric(table.options))
    throw new InputError('the rows of a sequence are labelled with classes, not with a number.', 'target');
  for (const column of columns)
    column.choice = column === marker ? MARKS_SEQUENCES : chooseType(column, like !== undefined);
  // If the only column counts 1, 2, 3, it is a feature and not the numbers of the rows.
  if (columns.length === 1 && columns[0].choice === ROW_NUMBERS) columns[0].choice = { type: 'number' };
  const ofType = (type: string) => columns.filter(({ choice }) => choice?.type === type);
  // Rows that are only to be predicted are never split.
  if (purpose.labels !== 'optional')
    for (const column of ofType(IGNORED).slice(0, MOST_HASHED)) column.isHashed = true;

  const cellsOf = (type: string) => ofType(type).flatMap(({ cells }) => cells);
  const found = { decimal: detectDecimal(cellsOf('number')), dateOrder: detectDateOrder(cellsOf('date')) };
  const clues = { ...table, conventions, found };
  const others = columns.filter(({ choice }) => choice?.type !== IGNORED);
  // `findShape` warns of the reverse.
  const unnamed =
    hasNames && !byName
      ? ['The training data had no column names, so the columns are matched by position.']
      : [];
  const asked = marker ? 'classes' : table.options.target;
  const sequences = marker && new SequenceReader(marker.name, shape.names.indexOf(marker.name));
  return {
    labelPosition,
    sequences,
    label: planLabel(label, others, { ...choice, complete: shape.complete, asked }, purpose, clues),
    readers: columns.map((column) => columnReader(column, clues, column === marker ? sequences : undefined)),
    warnings: like ? unnamed : columns.flatMap(typeWarnings),
  };
}

/** The user's markers for missing values. Commas part them, but -99,9 is one where the table writes numbers so. */
function markersIn({ missing = '', decimal, separator }: ReadOptions, rows: Row[], like?: TrainingColumns) {
  const cells = rows.flatMap((row) => row.cells.map((cell) => cell.trim()));
  const hasCommas = (decimal ?? detectDecimal(cells) ?? (separator === ';' ? ',' : '.')) === ',';
  const occurs = (marker: string) =>
    like?.conventions?.missing?.includes(marker) ||
    cells.some((text) => text && isMissingName(text, [marker]));
  const markers: string[] = [];
  for (const part of missing.split(',')) {
    const last = markers.at(-1) ?? '';
    const joined = `${last},${part}`.trim();
    const isOne = /^[+-]?\d+,\d+$/.test(joined) && (occurs(joined) || (hasCommas && !occurs(last)));
    if (isOne) markers[markers.length - 1] = joined;
    else markers.push(part.trim());
  }
  return markers.filter(Boolean);
}

function columnHeads(
  table: RawTable,
  shape: Shape,
  like?: TrainingColumns,
  markers?: string[],
): ColumnHead[] {
  const rows = headRows(table, shape);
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
    isMadeUp: !shape.hasNames,
    hasY,
    // A question mark is part of ARFF's syntax.
    markers: markers && table.declared ? [...markers, '?'] : markers,
    chosen: chosen.get(position),
    declared: shape.declared?.[position],
  }));
}

/** Undefined if its first cells hold no value to go by. */
function chooseType(head: ColumnHead, followsTraining: boolean): TypeChoice | undefined {
  const { chosen, declared, trained } = head;
  if (chosen) return { type: chosen, reason: 'by choice' };
  if (followsTraining && trained?.reason !== NO_VALUES)
    return { type: trained?.type ?? IGNORED, reason: 'not used in training' };
  if (declared?.type)
    return typeOf(declared)?.overrule?.(head) ?? { type: declared.type, reason: 'as the file says' };
  return recognisedType(head, COLUMN_TYPES);
}

function typeWarnings({ name, choice, chosen }: ColumnHead): Message[] {
  if (!choice || chosen || (choice.type !== IGNORED && !choice.remark)) return [];
  const cause = choice.remark ? `${choice.remark}, and ` : '';
  const outcome = choice.type === IGNORED ? `is ignored (${choice.reason})` : 'is read as categories';
  const other = choice.otherwise ?? 'category';
  return [
    message`Column ${quote(name)} ${cause}${outcome}. To change that, use ${typeSetting(name, other)}.`,
  ];
}
