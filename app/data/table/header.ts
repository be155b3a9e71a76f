import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import type { TrainingColumns } from '../dataset.ts';
import { categoryKey, columnFinder, tidy } from '../names.ts';
import { LABEL_NAMES } from './label-column.ts';
import { isMissingQuantity } from './missing.ts';
import { anyNumber, isNumber } from './numbers.ts';
import { COMMENT, commonest, countWhere, isFilled, sameCells, tally, type Row } from './table.ts';
import { quantityOf } from './typing.ts';

/** How far down the header may stand without being pointed out. */
const SEARCHED_ROWS = 100;
/** The columns of a very wide table that are asked whether a row is data. */
const JUDGED_COLUMNS = 200;
const TALLIED_ROWS = 1000;

export interface TableStart {
  header?: Row;
  /** The position of the first row of data. */
  first: number;
}

/** What the rows further down say about a column. */
interface Profile {
  position: number;
  /** The test for a cell of a number or date column. */
  fits?: (text: string) => boolean;
  /** How often each of its other values occurs. */
  values: Map<string, number>;
  recurring: boolean;
}

/** Finds the column names and the first row of data below any titles, export details and comments. */
export function findStart(
  rows: Row[],
  headerRow: number | undefined,
  like: TrainingColumns | undefined,
): TableStart {
  const judge = new RowJudge(rows, like);
  const top = rows.slice(0, SEARCHED_ROWS);
  const withHeader = (position: number) => {
    let first = position + 1;
    while (first < rows.length - 1 && first <= position + 3 && judge.isUnits(rows[first])) first++;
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
      if (!judge.hasQuantities && nameCount(row, judge.width) >= judge.width - 1 && judge.width > 2) break;
    } else if (!judge.isTitle(row) && !judge.isDetail(position)) break;
  }
  return best < 0 ? withoutHeader() : withHeader(best);
}

function nameCount({ cells }: Row, width: number): number {
  const names = new Set(cells.filter(isFilled)).size;
  return names > width + 1 ? width / 2 : Math.min(names, width);
}

/** The fuller row wins. On a tie, a row right below the names is taken for their units, unless those are a comment. */
function isBetterHeader(row: Row, earlier: Row, width: number): boolean {
  if (COMMENT.test(earlier.cells[0]) && !COMMENT.test(row.cells[0]) && row.cells.length >= width - 1)
    return true;
  const lead = nameCount(row, width) - nameCount(earlier, width);
  return lead === 0 ? row.line > earlier.line + 1 : lead > 0;
}

class RowJudge {
  readonly width: number;
  readonly hasQuantities: boolean;
  private readonly rows: Row[];
  private readonly like: TrainingColumns | undefined;
  private readonly trainingPosition: (name: string) => number;
  private readonly profiles: Profile[];
  private readonly usualFill: number;

  constructor(rows: Row[], like: TrainingColumns | undefined) {
    this.rows = rows;
    this.like = like;
    this.trainingPosition = columnFinder([
      ...(like?.columns.map(({ name }) => name) ?? []),
      like?.label ?? '\0',
    ]);
    const lower = rows.slice(Math.min(SEARCHED_ROWS, rows.length >> 1)).slice(0, 200);
    const body = lower.filter(({ cells }) => !COMMENT.test(cells[0]) && countWhere(cells, isFilled) > 1);
    const sample = body.length > 0 ? body : lower;
    [this.width] = commonest(sample.map(({ cells }) => cells.length));
    [this.usualFill] = commonest(sample.map(({ cells }) => countWhere(cells, isFilled)));

    const positions = Array.from({ length: this.width }, (_, position) => position);
    this.profiles = positions
      .filter((position) => position < JUDGED_COLUMNS || position === this.width - 1)
      .map((position) => {
        const present = (from: Row[]) =>
          from.map((row) => this.cell(row, position)).filter((text) => !isMissingQuantity(text));
        const below = present(sample);
        const fits = quantityOf(below.length > 0 ? below : present(rows.slice(1)))?.fits;
        const texts = present(rows.slice(0, TALLIED_ROWS)).filter((text) => !fits?.(text));
        const values = tally(texts.map((text) => text.toLowerCase()));
        return { position, fits, values, recurring: values.size <= (texts.length + 1) / 2 };
      });
    this.hasQuantities = this.profiles.some(({ fits }) => fits);
  }

  /** A comment, or a line with too little on it to be a row of this table. */
  isTitle(row: Row): boolean {
    const { cells } = row;
    const filled = cells.filter(isFilled);
    if (COMMENT.test(cells[0]) && (cells.length !== this.width || this.profiles[0]?.fits)) return true;
    if (isNumber(tidy(filled[0] ?? ''))) return false;
    if ((filled.length === 1 && this.usualFill > 1) || this.isCaption(row)) return true;
    return cells.length !== this.width && filled.length <= Math.max(1, this.usualFill / 2);
  }

  /** A line such as "Rows, 60": short, with the column names still to come. */
  isDetail(position: number): boolean {
    const row = this.rows[position];
    const isShort = countWhere(row.cells, isFilled) < this.usualFill || row.cells.length !== this.width;
    const startsWithWord = this.profiles[0]?.fits?.(this.cell(row, 0)) === false;
    return (
      (isShort || startsWithWord) &&
      this.rows.slice(position + 1, position + 30).some((later) => this.isWordsOnly(later))
    );
  }

  repeatsTrainingNames({ cells }: Row): boolean {
    if (!this.like?.hasHeader) return false;
    const matches = countWhere([...new Set(cells.map(tidy))], (text) => this.trainingPosition(text) >= 0);
    return (
      matches > Math.min(cells.length, this.like.columns.length) / 2 && matches >= Math.min(2, this.width)
    );
  }

  isNames(row: Row): boolean {
    const filled = countWhere(row.cells, isFilled);
    if (filled < Math.min(2, this.width) || this.isCaption(row)) return false;
    const extraCells = row.cells.length - this.width;
    if (COMMENT.test(row.cells[0]) && extraCells !== 0 && (extraCells !== 1 || row.cells[0] !== '#'))
      return false;
    const { words, numbers, strange, familiar } = this.evidence(row);
    if (numbers.length === 0 && this.hasQuantities && row === this.rows[0] && this.isRepeatedHeader(row))
      return true;
    if (words > 0 && words >= numbers.length) {
      // A name is seldom one of its own column's values, though y can be.
      return words + strange > familiar || (row === this.rows[0] && numbers.length === 0);
    }
    if (extraCells === 0 && countsColumns(row.cells)) return true;
    const namesLabel = row.cells.some(
      (cell) => cell.length > 1 && LABEL_NAMES.includes(tidy(cell).toLowerCase()),
    );
    if (!this.hasQuantities) {
      if (this.like && this.holdsTrainingCategory(row)) return false;
      return strange > 3 * familiar || (row === this.rows[0] && (familiar === 0 || namesLabel));
    }
    // Names may be numbers, such as years or wavelengths, beside a name for the label.
    const areYears = numbers.length > 0 && numbers.every((value) => /^(19|20)\d\d$/.test(String(value)));
    const rising =
      (numbers.length >= 3 || areYears) && numbers.every((value, at) => at === 0 || value > numbers[at - 1]);
    return (
      familiar === 0 && words + strange > 0 && (namesLabel || (rising && this.rows.length > 10 && !this.like))
    );
  }

  /** A row of units, types or dashes below the names. */
  isUnits(row: Row): boolean {
    if (row.cells.every((cell) => /^[\s:+|]*([-=]{3,}[\s:+|]*)*$/.test(cell))) return true;
    const { words, numbers, familiar } = this.evidence(row);
    return words > 0 && numbers.length === 0 && familiar === 0 && this.rows.length > 3;
  }

  /** A short line with a blank one below it, in a file that is not double-spaced throughout. */
  private isCaption(row: Row): boolean {
    const { rows } = this;
    const hasGapBelow = (position: number) => rows[position + 1]?.line !== rows[position].line + 1;
    return (
      row.cells.length < this.width &&
      hasGapBelow(rows.indexOf(row)) &&
      rows.some((_, at) => !hasGapBelow(at))
    );
  }

  private isWordsOnly(row: Row): boolean {
    const { words, numbers, familiar } = this.evidence(row);
    return (
      words > 0 && numbers.length + familiar === 0 && countWhere(row.cells, isFilled) >= this.usualFill - 1
    );
  }

  /** Words above numbers, and text that its column never repeats, speak for names. The reverse speaks for data. */
  private evidence(row: Row) {
    const found = { words: 0, numbers: [] as number[], strange: 0, familiar: 0 };
    for (const { position, fits, values, recurring } of this.profiles) {
      const text = this.cell(row, position);
      if (isMissingQuantity(text)) continue;
      const count = values.get(text.toLowerCase()) ?? 0;
      if (fits?.(text)) found.numbers.push(anyNumber(text));
      else if (count > (fits ? 2 : 1)) found.familiar++;
      else if (fits) found.words++;
      else if (recurring && !isNumber(text)) found.strange++;
    }
    return found;
  }

  private holdsTrainingCategory({ cells }: Row): boolean {
    const keys = new Set(cells.map((cell) => categoryKey(tidy(cell))));
    return (
      this.like?.columns.some(({ categories }) => categories?.some((name) => keys.has(categoryKey(name)))) ??
      false
    );
  }

  /** Files joined end to end repeat their header, which makes its names look like values. */
  private isRepeatedHeader(row: Row): boolean {
    const isWord = ({ position, fits }: Profile) => !fits || !isMissingQuantity(this.cell(row, position));
    return (
      this.profiles.every(isWord) &&
      this.rows.some((other) => other !== row && sameCells(other.cells, row.cells))
    );
  }

  private cell({ cells }: Row, position: number): string {
    return tidy(cells[position] ?? '');
  }
}

/** The names 0, 1, 2, … that pandas gives to unnamed columns. */
function countsColumns(cells: string[]): boolean {
  const names = cells[0] === '' ? cells.slice(1) : cells;
  return names.length >= 3 && names.every((name, position) => name === String(position));
}
