import { commonest, countWhere, tally } from '../counting.ts';
import type { TrainingColumns } from '../dataset.ts';
import { categoryKey, columnFinder, tidy } from '../names.ts';
import { LABEL_NAMES } from './label-column.ts';
import { isMissingQuantity } from './missing.ts';
import { anyNumber, isNumber } from './numbers.ts';
import { COMMENT, isFilled, sameCells, type Row } from './table.ts';
import { quantityOf } from './typing.ts';

/** How far below a line of export details the column names may stand. */
const DETAIL_ROWS = 30;
/** In a table of text alone, a row of data may hold a rare value, but not this many for each common one. */
const RARE_PER_COMMON = 3;
/** Fewer rising numbers than this, as in 1, 2, are as likely to be data as names. */
const RISING_NAMES = 3;
/** The fewest rows in which numbers may be taken for column names, and a row of words for units. */
const [ROWS_FOR_NUMBER_NAMES, ROWS_FOR_UNITS] = [11, 4];
/** How far down the header may stand without being pointed out. */
export const SEARCHED_ROWS = 100;
/** These bound the work: the rows that show a column's type, those whose values are counted, and the columns. */
const [TYPED_ROWS, TALLIED_ROWS, PROFILED_COLUMNS] = [200, 1000, 200];

/** What the rows of a table say about a column. */
interface Profile {
  position: number;
  /** The test for a cell of a number or date column. */
  fits?: (text: string) => boolean;
  /** How often each of its other values occurs. */
  values: Map<string, number>;
  /** Whether those values occur twice or more on average, leaving aside one that may be the name. */
  recurring: boolean;
}

/** A table's usual number of cells and of filled cells, and its columns, judged by rows too low to be its header. */
function profileTable(rows: Row[]): { width: number; usualFill: number; profiles: Profile[] } {
  const lower = rows.slice(Math.min(SEARCHED_ROWS, rows.length >> 1)).slice(0, TYPED_ROWS);
  const body = lower.filter(({ cells }) => !COMMENT.test(cells[0]) && countWhere(cells, isFilled) > 1);
  const sample = body.length > 0 ? body : lower;
  const [width] = commonest(sample.map(({ cells }) => cells.length));
  const [usualFill] = commonest(sample.map(({ cells }) => countWhere(cells, isFilled)));

  const profiles = Array.from({ length: width }, (_, position) => position)
    .filter((position) => position < PROFILED_COLUMNS || position === width - 1)
    .map((position) => {
      const present = (from: Row[]) =>
        from.map((row) => textAt(row, position)).filter((text) => !isMissingQuantity(text));
      const below = present(sample);
      const fits = quantityOf(below.length > 0 ? below : present(rows.slice(1)))?.fits;
      const texts = present(rows.slice(0, TALLIED_ROWS)).filter((text) => !fits?.(text));
      const values = tally(texts.map((text) => text.toLowerCase()));
      return { position, fits, values, recurring: values.size <= (texts.length + 1) / 2 };
    });
  return { width, usualFill, profiles };
}

/** Tells names, titles and units from data, by how a row differs from the rows further down. */
export function rowJudge(rows: Row[], like: TrainingColumns | undefined) {
  const trainingPosition = columnFinder([
    ...(like?.columns.map(({ name }) => name) ?? []),
    like?.label ?? '\0',
  ]);
  const { width, usualFill, profiles } = profileTable(rows);
  const hasQuantities = profiles.some(({ fits }) => fits);

  /** A comment, or a line of another width that fills at most half as many cells as the rows do. */
  function isTitle(row: Row): boolean {
    const { cells } = row;
    const filled = cells.filter(isFilled);
    if (COMMENT.test(cells[0]) && (cells.length !== width || profiles[0]?.fits)) return true;
    if (isNumber(tidy(filled[0] ?? ''))) return false;
    if ((filled.length === 1 && usualFill > 1) || isCaption(row)) return true;
    return cells.length !== width && filled.length <= Math.max(1, usualFill / 2);
  }

  /** A line such as "Rows, 60": short, with the column names still to come. */
  function isDetail(position: number): boolean {
    const row = rows[position];
    const isShort = countWhere(row.cells, isFilled) < usualFill || row.cells.length !== width;
    const startsWithWord = profiles[0]?.fits?.(textAt(row, 0)) === false;
    return (
      (isShort || startsWithWord) &&
      rows.slice(position + 1, position + DETAIL_ROWS).some((later) => isWordsOnly(later))
    );
  }

  /** Whether most of the cells, and more than one, are names of the training data's columns. */
  function repeatsTrainingNames({ cells }: Row): boolean {
    if (!like?.hasHeader) return false;
    const matches = countWhere([...new Set(cells.map(tidy))], (text) => trainingPosition(text) >= 0);
    return matches > Math.min(cells.length, like.columns.length) / 2 && matches >= Math.min(2, width);
  }

  function isNames(row: Row): boolean {
    const filled = countWhere(row.cells, isFilled);
    if (filled < Math.min(2, width) || isCaption(row)) return false;
    const extraCells = row.cells.length - width;
    if (COMMENT.test(row.cells[0]) && extraCells !== 0 && (extraCells !== 1 || row.cells[0] !== '#'))
      return false;
    const { words, numbers, rare, common } = evidence(row);
    if (numbers.length === 0 && hasQuantities && row === rows[0] && isRepeatedHeader(row)) return true;
    if (words > 0 && words >= numbers.length) {
      // A name is seldom one of its own column's values, though y can be.
      return words + rare > common || (row === rows[0] && numbers.length === 0);
    }
    if (extraCells === 0 && countsColumns(row.cells)) return true;
    const namesLabel = row.cells.some(
      (cell) => cell.length > 1 && LABEL_NAMES.includes(tidy(cell).toLowerCase()),
    );
    if (!hasQuantities) {
      if (like && holdsTrainingCategory(row)) return false;
      return rare > RARE_PER_COMMON * common || (row === rows[0] && (common === 0 || namesLabel));
    }
    // Names may be numbers, such as years or wavelengths, beside a name for the label.
    const areYears = numbers.length > 0 && numbers.every((value) => /^(19|20)\d\d$/.test(String(value)));
    const rising =
      (numbers.length >= RISING_NAMES || areYears) &&
      numbers.every((value, at) => at === 0 || value > numbers[at - 1]);
    return (
      common === 0 &&
      words + rare > 0 &&
      (namesLabel || (rising && rows.length >= ROWS_FOR_NUMBER_NAMES && !like))
    );
  }

  /** A row of units, types or dashes below the names. */
  function isUnits(row: Row): boolean {
    if (row.cells.every((cell) => /^[\s:+|]*([-=]+(?:[\s:+|]+|$))*$/.test(cell))) return true;
    const { words, numbers, common } = evidence(row);
    return words > 0 && numbers.length === 0 && common === 0 && rows.length >= ROWS_FOR_UNITS;
  }

  /** A short line with a blank one below it, in a file that is not double-spaced throughout. */
  function isCaption(row: Row): boolean {
    const hasGapBelow = (position: number) => rows[position + 1]?.line !== rows[position].line + 1;
    return (
      row.cells.length < width && hasGapBelow(rows.indexOf(row)) && rows.some((_, at) => !hasGapBelow(at))
    );
  }

  function isWordsOnly(row: Row): boolean {
    const { words, numbers, common } = evidence(row);
    return words > 0 && numbers.length + common === 0 && countWhere(row.cells, isFilled) >= usualFill - 1;
  }

  /** Counts what suggests names (`words` in columns of numbers, `rare` text) and what suggests data (`numbers`, `common` text). */
  function evidence(row: Row) {
    const found = { words: 0, numbers: [] as number[], rare: 0, common: 0 };
    for (const { position, fits, values, recurring } of profiles) {
      const text = textAt(row, position);
      if (isMissingQuantity(text)) continue;
      // The count includes this row. In a column of numbers, a word that comes twice may be a repeated header.
      const count = values.get(text.toLowerCase()) ?? 0;
      if (fits?.(text)) found.numbers.push(anyNumber(text));
      else if (count > (fits ? 2 : 1)) found.common++;
      else if (fits) found.words++;
      else if (recurring && !isNumber(text)) found.rare++;
    }
    return found;
  }

  function holdsTrainingCategory({ cells }: Row): boolean {
    const keys = new Set(cells.map((cell) => categoryKey(tidy(cell))));
    return (
      like?.columns.some(({ categories }) => categories?.some((name) => keys.has(categoryKey(name)))) ?? false
    );
  }

  /** Files joined end to end repeat their header, which makes its names look like values. */
  function isRepeatedHeader(row: Row): boolean {
    const isWord = ({ position, fits }: Profile) => !fits || !isMissingQuantity(textAt(row, position));
    return profiles.every(isWord) && rows.some((other) => other !== row && sameCells(other.cells, row.cells));
  }

  return { width, hasQuantities, isTitle, isDetail, repeatsTrainingNames, isNames, isUnits };
}

const textAt = ({ cells }: Row, position: number) => tidy(cells[position] ?? '');

/** The names 0, 1, 2, … that pandas gives to unnamed columns. */
function countsColumns(cells: string[]): boolean {
  const names = cells[0] === '' ? cells.slice(1) : cells;
  return names.length >= RISING_NAMES && names.every((name, position) => name === String(position));
}
