// From features back to the user's own columns and units.
import { type Example, valuesByIndex } from '../../core/example.ts';
import { formatDate, formatDuration } from '../table/dates.ts';
import { DAYS } from '../table/quantity-readers.ts';
import { featureMap, isWide, sparseFeature } from './features.ts';
import { isTable, type QuantityColumn, usedColumns, type Encoding } from './schema.ts';
import { shiftedZeros, transformOf } from './sparse-rows.ts';
import { isIdentity, scaled, type Transform, unscaled } from './transform.ts';

/** How far rounding can move a feature, as a share of its size before the shift. */
const ROUNDING = 1e-14;
/** A value that was never in a cell, such as a mean or a moved vector's, is shown to this much of a scaled unit. */
const COARSE = 1e-3;
const DAY_MINUTES = 1440;

export function decodedColumns(encoding: Encoding): string[] {
  if (isTable(encoding)) return usedColumns(encoding).map(({ column }) => column.name);
  return isWide(encoding) ? ['features'] : featureMap(encoding).map(({ name }) => name);
}

/** A missing number shows as the value that filled it, unless a feature says that it was missing. */
export function decode(encoding: Encoding, example: Example): string[] {
  const features = valuesByIndex(example);
  const valueAt = (index: number) => features.get(index) ?? 0;

  if (isWide(encoding)) {
    const shifted = shiftedZeros(encoding.scaling).map(({ index }) => index);
    const indices = [...new Set([...features.keys(), ...shifted])].sort((a, b) => a - b);
    const pairs = indices.flatMap((index) => {
      const value = original(transformOf(encoding.scaling, index), valueAt(index));
      return value === 0 ? [] : `${index}:${value}`;
    });
    return [pairs.join(' ')];
  }
  if (!isTable(encoding))
    return featureMap(encoding).map((feature) => String(original(feature, valueAt(feature.index))));
  return usedColumns(encoding).map(({ column, indices }) => {
    const values = indices.map(valueAt);
    if (column.type !== 'category') return quantityText(column, values, example.line > 0);
    // A learner that merges examples leaves a blend of categories, which shows as the strongest.
    const strongest = values.reduce((best, weight, at) => (weight > values[best] ? at : best), 0);
    return values[strongest] > 0 ? column.categories[strongest] : '';
  });
}

/** Each column with its features, and with its cell in each example. Of LIBSVM data, the features that any of them has. */
export function comparedColumns(
  encoding: Encoding,
  examples: Example[],
): { name: string; indices: number[]; cells: string[] }[] {
  if (isTable(encoding)) {
    const rows = examples.map((x) => decode(encoding, { ...x, line: 1 }));
    return usedColumns(encoding).map(({ column, indices }, at) => ({
      name: column.name,
      indices,
      cells: rows.map((row) => row[at]),
    }));
  }
  const rows = examples.map(valuesByIndex);
  return [...new Set(examples.flatMap(({ indices }) => [...indices]))].map((index) => {
    const feature = sparseFeature(encoding, index);
    const cells = rows.map((row) => String(original(feature, row.get(index) ?? 0)));
    return { name: feature.name, indices: [index], cells };
  });
}

/** Whether the column holds times of day or durations, which are stored as days like a date. */
function holdsTimes({ type, unit, fill }: QuantityColumn): boolean {
  return type === 'date' ? fill >= 0 && fill <= 1 : unit === DAYS;
}

export function quantityText(
  column: QuantityColumn,
  [feature, ...aspects]: number[],
  isRow: boolean,
): string {
  if (aspects[column.aspects?.indexOf('missing') ?? -1] > 0.5) return '';
  const value = unscaled(column, feature);
  const limit = column.curve?.values.indexOf(value) ?? -1;
  const sign = limit === 0 ? '≤ ' : limit + 1 === column.curve?.values.length ? '≥ ' : '';
  // A moment that was never in a cell is shown to the minute or to the day.
  if (holdsTimes(column))
    return sign + formatDuration(isRow ? value : Math.round(value * DAY_MINUTES) / DAY_MINUTES);
  if (column.type === 'date') return sign + formatDate(isRow ? value : Math.round(value));
  if (sign) return sign + String(Number(value.toPrecision(12)));
  const isMean = column.factor !== 1 && feature === scaled(column, column.fill);
  return String(original(column, feature, isMean || !isRow));
}

/** The shortest number that scales to the feature, within what scaling has disturbed. */
function original(transform: Transform, feature: number, isCoarse = false): number {
  if (isIdentity(transform)) return feature;
  const value = unscaled(transform, feature);
  const size = Math.abs(feature) + Math.abs(transform.offset * transform.factor) + (transform.curve ? 1 : 0);
  const slack = isCoarse ? COARSE : ROUNDING * size;
  const fits = (candidate: number) => Math.abs(scaled(transform, candidate) - feature) <= slack;
  if (fits(0)) return 0;
  for (let digits = 1; digits < 15; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (fits(candidate)) return candidate;
  }
  return Number(value.toPrecision(15));
}
