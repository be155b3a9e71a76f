import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import type { TrainingColumns } from '../dataset.ts';
import { orangeHeader, surveyHeader } from './known-headers.ts';
import { isNumber } from './numbers.ts';
import { rowJudge, SEARCHED_ROWS } from './row-judge.ts';
import { COMMENT, isFilled, type Row, type TableStart } from './table.ts';

/** Below the names there may be a line each of units, types and dashes. */
const UNIT_ROWS = 3;

/** Finds the column names and the first row of data below any titles, export details and comments. */
export function findStart(
  rows: Row[],
  headerRow: number | undefined,
  like: TrainingColumns | undefined,
): TableStart {
  const mayBeFirst = (headerRow ?? rows[0].line) === rows[0].line;
  const known = mayBeFirst && (orangeHeader(rows) ?? surveyHeader(rows));
  if (known) return known;

  const judge = rowJudge(rows, like);
  const top = rows.slice(0, SEARCHED_ROWS);
  const withHeader = (position: number) => {
    let first = position + 1;
    while (first < rows.length - 1 && first <= position + UNIT_ROWS && judge.isUnits(rows[first])) first++;
    return { header: rows[position], first };
  };
  const withoutHeader = () => {
    const first = rows.findIndex((row) => !judge.isTitle(row));
    return { first: Math.max(0, first) };
  };

  if (headerRow === 0) return withoutHeader();
  if (headerRow !== undefined) {
    const position = rows.findIndex(({ line }) => line === headerRow);
    if (position >= 0) return withHeader(position);
    throw new InputError(
      message`line ${headerRow} holds no column names. Correct ${{ setting: 'headerRow' }}.`,
      'headerRow',
    );
  }
  const named = top.findIndex((row) => judge.repeatsTrainingNames(row));
  if (named >= 0) return withHeader(named);

  let best = -1;
  for (const [position, row] of top.entries()) {
    if (judge.isNames(row)) {
      if (best < 0 || isBetterHeader(row, rows[best], judge.width)) best = position;
      // Any row of a table of text can look like names, so the first that names all columns, or all but one, wins.
      if (!judge.hasQuantities && nameCount(row, judge.width) >= judge.width - 1 && judge.width > 2) break;
    } else if (!judge.isTitle(row) && !judge.isDetail(position)) break;
  }
  return best < 0 ? withoutHeader() : withHeader(best);
}

/** The different names in a row. Far more than there are columns are the words of a title, and count for half. */
function nameCount({ cells }: Row, width: number): number {
  const names = new Set(cells.filter(isFilled)).size;
  return names > width + 1 ? width / 2 : Math.min(names, width);
}

/** The fuller row wins. On a tie, a row right below the names is taken for their units, and one with numbers for data. */
function isBetterHeader(row: Row, earlier: Row, width: number): boolean {
  // Names in a comment give way to names that are not in one.
  if (COMMENT.test(earlier.cells[0]) && !COMMENT.test(row.cells[0]) && row.cells.length >= width - 1)
    return true;
  const lead = nameCount(row, width) - nameCount(earlier, width);
  return lead === 0 ? row.line > earlier.line + 1 && !row.cells.some(isNumber) : lead > 0;
}
