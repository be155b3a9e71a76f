// The curves that a fit starts from: each feature's normal scores, which undo its unit, skew and outliers.
import type { Example } from '../../core/example.ts';
import { probit } from '../../data/encoding/normal-scores.ts';
import type { Axis } from '../../engine/learned-space.ts';

const MOST_AXES = 20_000;
/** With more axes than this, a dimension for each would be too slow, so every recipe mixes them. */
export const MOST_SEPARATE_AXES = 1500;
const MOST_KNOTS = 64;
/** Every knot costs time in every step, so many features share this many. */
const KNOTS_IN_ALL = 4096;
/** The step of a feature that has two values, such as a category's, in normal scores. */
const TWO_VALUED_STEP = 1.4;

/** A column's distinct values in ascending order, and how often each occurs. */
interface Distribution {
  values: Float64Array;
  counts: Int32Array;
}

/** Calls back for every value that is not 0. */
function forEachCell(rows: readonly Example[], visit: (feature: number, value: number) => void): void {
  for (const { indices, values } of rows)
    for (let cell = 0; cell < indices.length; cell++)
      if (values[cell] !== 0) visit(indices[cell], values[cell]);
}

/** `column` has the values that are not 0 and a single 0, and is overwritten. 0 stays if it occurs or lies between others. */
function distributionOf(column: Float64Array, rows: number): Distribution {
  const counts = new Int32Array(column.length);
  let size = 0;
  column.sort();
  for (let at = 0; at < column.length; at++) {
    if (at === 0 || column[at] !== column[size - 1]) column[size++] = column[at];
    counts[size - 1]++;
  }
  counts[column.indexOf(0)] = rows + 1 - column.length;
  const [from, to] = [counts[0] ? 0 : 1, counts[size - 1] ? size : size - 1];
  return { values: column.subarray(from, to), counts: counts.subarray(from, to) };
}

/** A value weighs the root of its count, so that a column which is mostly one value still has knots for the others. */
function curveOf({ values, counts }: Distribution, rows: number, mostKnots: number): Omit<Axis, 'feature'> {
  const total = counts.reduce((sum, count) => sum + Math.sqrt(count), 0);
  const [knots, scores]: number[][] = [[], []];
  let [weight, below, latest] = [0, 0, -1];
  values.forEach((value, at) => {
    const count = counts[at];
    const stretch = Math.floor(((weight + Math.sqrt(count) / 2) / total) * mostKnots);
    if (stretch > latest || value === 0 || at === values.length - 1) {
      knots.push(value);
      scores.push(values.length === 2 ? at * TWO_VALUED_STEP : probit((below + count / 2) / rows));
      latest = stretch;
    }
    weight += Math.sqrt(count);
    below += count;
  });
  const origin = scores[anchorOf(knots)];
  return { knots: Float64Array.from(knots), heights: Float64Array.from(scores, (score) => score - origin) };
}

/** The knot whose height stays at 0. */
export function anchorOf(knots: ArrayLike<number>): number {
  let anchor = 0;
  while (anchor < knots.length - 1 && knots[anchor] < 0) anchor++;
  return anchor;
}

/** An axis for each feature that varies, in order. Of very many, the commonest. `judged` are all that occur. */
export function startingAxes(rows: readonly Example[]): { axes: Axis[]; judged: number[] } {
  // The cells are counted first, since columns that grow as they are filled leave much garbage.
  const sizes = new Map<number, number>();
  forEachCell(rows, (feature) => sizes.set(feature, (sizes.get(feature) ?? 0) + 1));
  const commonest = [...sizes]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_AXES)
    .sort(([a], [b]) => a - b);
  const columns = new Map(
    commonest.map(([feature, size]) => [feature, { cells: new Float64Array(size + 1), filled: 0 }]),
  );
  forEachCell(rows, (feature, value) => {
    const column = columns.get(feature);
    if (column) column.cells[column.filled++] = value;
  });
  const all = Array.from(columns, ([feature, { cells }]) => ({
    feature,
    ...distributionOf(cells, rows.length),
  }));
  const curved = all.filter(({ values }) => values.length - Number(values.includes(0)) > 1).length;
  const mostKnots = Math.min(MOST_KNOTS, Math.ceil(KNOTS_IN_ALL / curved));
  const varying = all.filter(({ values }) => values.length > 1);
  const axes = varying.map((own) => ({ feature: own.feature, ...curveOf(own, rows.length, mostKnots) }));
  return { axes, judged: [...sizes.keys()] };
}
