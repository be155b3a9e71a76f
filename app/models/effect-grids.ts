// The values at which a column's effect is measured, and the histogram that lies under it.
import { inMonth, monthOf, MONTHS, weekdayOf } from '../data/calendar.ts';
import type { Value } from '../data/columns/cell.ts';
import { tally } from '../data/counting.ts';
import type { UsedColumn } from '../data/encoding/schema.ts';
import { TIME_OF_DAY, TIME_OF_YEAR, WEEKDAYS } from '../data/encoding/steps.ts';
import { lowerBound } from '../data/encoding/transform.ts';
import { shownValue } from '../data/grouping.ts';
import { sortNames } from '../data/names.ts';
import { DAYS, formatDuration } from '../data/table/dates.ts';

export const MOST_POINTS = 24;
const MOST_CATEGORIES = 60;
/** The share of each side that is left out, so that a few far values do not squeeze the others. */
const TAIL = 0.01;
/** A range needs this many years, weeks or days, to be stepped through by whole ones. */
const LEAST_PERIODS = 4;
/** In whole weeks. */
const YEAR = 364;

export interface Grid {
  /** Where the column is a date, the part of it that is set. */
  cycle?: 'month' | 'weekday' | 'time of day';
  /** What `at` measures. Names have no order. Words are added to a row's own text, and texts take its place. */
  axis: 'names' | 'words' | 'texts' | 'number' | 'days' | 'hours';
  /** What all the points share, or what they leave out. */
  note?: string;
  /** `share` is that of the rows whose own value is nearest to the point. */
  points: { value: string | number; at: number; share: number }[];
  histogram: { at: number; share: number }[];
  /** What a row with that value of its own is given at a point. */
  valueAt(point: number, own: Value): Value;
}

function nearestIn(sorted: number[], value: number): number {
  const next = Math.min(lowerBound(sorted, value), sorted.length - 1);
  return next > 0 && value - sorted[next - 1] < sorted[next] - value ? next - 1 : next;
}

function sharesOf(places: number[], length: number, rows: number): number[] {
  const counts = tally(places);
  return Array.from({ length }, (_, at) => (counts.get(at) ?? 0) / rows);
}

export function namedGrid(names: string[], shares: number[], valueAt: Grid['valueAt']): Grid {
  const points = names.map((value, at) => ({ value, at, share: shares[at] }));
  return { axis: 'names', points, histogram: points.map(({ at, share }) => ({ at, share })), valueAt };
}

function categoryGrid(categories: string[], values: number[]): Grid {
  const shares = sharesOf(values, categories.length, values.length);
  const commonest = [...categories.keys()].sort((a, b) => shares[b] - shares[a]).slice(0, MOST_CATEGORIES);
  const positions = new Map(commonest.map((position) => [categories[position], position]));
  const names = sortNames([...positions.keys()]);
  const placed = names.map((name) => positions.get(name) ?? NaN);
  const own = placed.map((position) => shares[position]);
  const note = names.length < categories.length ? `of ${categories.length} categories` : undefined;
  return { ...namedGrid(names, own, (point) => placed[point]), note };
}

/** Bins of one width, which is whole where the values are. */
function histogramOf(sorted: number[], low: number, high: number, rows: number): Grid['histogram'] {
  const isWhole = sorted.every(Number.isInteger);
  const width = isWhole ? Math.ceil((high - low + 1) / MOST_POINTS) : (high - low) / MOST_POINTS;
  const [start, bins] = isWhole ? [low - 0.5, Math.ceil((high - low + 1) / width)] : [low, MOST_POINTS];
  const inside = sorted.filter((value) => value >= low && value <= high);
  const places = inside.map((value) => Math.min(bins - 1, Math.floor((value - start) / width)));
  return sharesOf(places, bins, rows).map((share, bin) => ({ at: start + (bin + 0.5) * width, share }));
}

/** Half the points are spaced evenly, and half by the rows, so that they follow both a long tail and a crowd. */
function pointsAmong(sorted: number[]): number[] {
  const quantile = (share: number) => sorted[Math.round(share * (sorted.length - 1))];
  const tail = quantile(TAIL) < quantile(1 - TAIL) ? TAIL : 0;
  const [low, high] = [quantile(tail), quantile(1 - tail)];
  const steps = Array.from({ length: MOST_POINTS / 2 }, (_, at) => at / (MOST_POINTS / 2 - 1));
  const even = steps.map((step) => sorted[nearestIn(sorted, low * (1 - step) + high * step)]);
  return [...even, ...steps.map((step) => quantile(tail + (1 - 2 * tail) * step))];
}

function quantityGrids(column: Extract<UsedColumn['column'], { fill: number }>, values: number[]): Grid[] {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
  if (!sorted.length) return [];
  const [first, middle, last] = [sorted[0], sorted[sorted.length >> 1], sorted[sorted.length - 1]];
  const isDate = column.type === 'date' && (first < 0 || last > 1);
  const axis = isDate ? 'days' : column.type === 'date' || column.unit === DAYS ? 'hours' : 'number';
  const [hasYear, hasWeek, hasDay] = [TIME_OF_YEAR, WEEKDAYS, TIME_OF_DAY].map(
    ([aspect]) => isDate && column.aspects?.includes(aspect),
  );
  const isFew = new Set(sorted).size <= MOST_POINTS;
  // Points in different seasons, on different weekdays or at different hours would zigzag.
  const period = [hasYear && YEAR, hasWeek && 7, hasDay && 1].find(
    (days) => days && !isFew && last - first >= LEAST_PERIODS * days,
  );
  const inStep = (value: number) =>
    period ? middle + period * Math.round((value - middle) / period) : value;
  const grid = [...new Set(isFew ? sorted : pointsAmong(sorted).map(inStep))].sort((a, b) => a - b);

  const shares = sharesOf(
    sorted.map((value) => nearestIn(grid, value)),
    grid.length,
    values.length,
  );
  const scale = axis === 'hours' ? 24 : 1;
  const points = grid.map((value, at) => ({
    value: shownValue(column, value),
    at: scale * value,
    share: shares[at],
  }));
  const bins = isFew
    ? grid.map((at, point) => ({ at, share: shares[point] }))
    : histogramOf(sorted, grid[0], grid[grid.length - 1], values.length);
  const moment = [
    period !== 1 && `on ${WEEKDAYS[weekdayOf(middle)]}s`,
    period === YEAR && `near ${MONTHS[monthOf(middle)]}`,
    hasDay && `at ${formatDuration(middle - Math.floor(middle))}`,
  ];
  const grids: Grid[] = [
    {
      ...{ axis, points, histogram: bins.map(({ at, share }) => ({ at: scale * at, share })) },
      note: period ? moment.filter(Boolean).join(' ') : undefined,
      valueAt: (point) => grid[point],
    },
  ];
  if (hasYear && last - first >= 2 * YEAR) {
    const year = sharesOf(sorted.map(monthOf), 12, values.length);
    grids.push({ ...namedGrid(MONTHS, year, (month, own) => inMonth(Number(own), month)), cycle: 'month' });
  }
  if (hasWeek) {
    const week = sharesOf(sorted.map(weekdayOf), 7, values.length);
    grids.push({
      ...namedGrid(WEEKDAYS, week, (day, own) => Number(own) - weekdayOf(Number(own)) + day),
      cycle: 'weekday',
    });
  }
  if (hasDay) {
    const hours = sorted.map((value) => Math.round(24 * (value - Math.floor(value))) % 24);
    const names = Array.from({ length: 24 }, (_, hour) => formatDuration(hour / 24));
    const day = namedGrid(
      names,
      sharesOf(hours, 24, values.length),
      (hour, own) => Math.floor(Number(own)) + hour / 24,
    );
    grids.push({ ...day, axis: 'hours', cycle: 'time of day' });
  }
  return grids;
}

/** The column's own grid, and then those of a date's cycles. None for a text, or if it has no values to go through. */
export function gridsOf({ column }: UsedColumn, values: Value[]): Grid[] {
  if ('categories' in column) return [categoryGrid(column.categories, values.map(Number))];
  return 'fill' in column ? quantityGrids(column, values.map(Number)) : [];
}
