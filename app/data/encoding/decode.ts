import type { Example } from '../../core/example.ts';
import { formatDate } from '../table/dates.ts';
import { isTable, usedColumns, type Encoding } from './schema.ts';
import { affineOf } from './sparse-rows.ts';

/** LIBSVM data with more features than this is shown as index:value text. */
const MOST_LISTED_FEATURES = 200;

/** A feature is (x − offset) · factor. x is the column's value, `fill` if that is missing, or 1 or 0 for a category. */
export interface Feature {
  index: number;
  name: string;
  column: string;
  category: string | null;
  offset: number;
  factor: number;
  fill: number;
}

export function isWide(encoding: Encoding): boolean {
  return !isTable(encoding) && encoding.features > MOST_LISTED_FEATURES;
}

/** Every feature in order of index. Of wide LIBSVM data, only those that are scaled: the rest stay as they are. */
export function featureMap(encoding: Encoding): Feature[] {
  if (!isTable(encoding)) {
    const first = encoding.usesIndexZero ? 0 : 1;
    const indices = isWide(encoding)
      ? (encoding.scaling?.indices ?? [])
      : Array.from({ length: encoding.features + 1 - first }, (_, at) => first + at);
    return indices.map((index) => {
      const name = `feature ${index}`;
      return { index, name, column: name, category: null, ...affineOf(encoding.scaling, index), fill: 0 };
    });
  }
  return usedColumns(encoding).flatMap(({ column, index }): Feature[] => {
    const { name } = column;
    if (column.type !== 'category') {
      return [
        {
          index,
          name,
          column: name,
          category: null,
          offset: column.offset,
          factor: column.factor,
          fill: column.fill,
        },
      ];
    }
    return column.categories.map((category, at) => ({
      index: index + at,
      name: `${name}=${category}`,
      column: name,
      category,
      offset: 0,
      factor: 1,
      fill: 0,
    }));
  });
}

export function decodedColumns(encoding: Encoding): string[] {
  if (isTable(encoding)) return usedColumns(encoding).map(({ column }) => column.name);
  return isWide(encoding) ? ['features'] : featureMap(encoding).map(({ name }) => name);
}

/** An example in the user's own columns and units. A missing number shows as the value that filled it. */
export function decode(encoding: Encoding, example: Example): string[] {
  const features = new Map(Array.from(example.indices, (index, at) => [index, example.values[at]]));
  const original = (index: number, { offset, factor }: { offset: number; factor: number }) =>
    unscale(features.get(index) ?? 0, offset, factor);

  if (isWide(encoding)) {
    const shifted = encoding.scaling?.indices.filter((_, at) => encoding.scaling?.offsets[at] !== 0) ?? [];
    const indices = [...new Set([...features.keys(), ...shifted])].sort((a, b) => a - b);
    const pairs = indices.map((index) => [index, original(index, affineOf(encoding.scaling, index))]);
    return [pairs.flatMap(([index, value]) => (value === 0 ? [] : `${index}:${value}`)).join(' ')];
  }
  if (!isTable(encoding))
    return featureMap(encoding).map((feature) => String(original(feature.index, feature)));
  return usedColumns(encoding).map(({ column, index }) => {
    if (column.type === 'date') return formatDate(original(index, column));
    if (column.type !== 'category') return numberText(original(index, column), column);
    // A learner that merges examples leaves a blend of categories, which shows as the strongest.
    const weights = column.categories.map((_, at) => features.get(index + at) ?? 0);
    const strongest = weights.reduce((best, weight, at) => (weight > weights[best] ? at : best), 0);
    return weights[strongest] > 0 ? column.categories[strongest] : '';
  });
}

/** A mean that filled a gap has more digits than the cells around it, so it is cut to a thousandth of their spread. */
function numberText(value: number, { fill, factor }: { fill: number; factor: number }): string {
  const isFill = Math.abs(value - fill) <= 1e-12 * Math.abs(fill);
  if (!isFill || factor === 1) return String(value);
  const decimals = Math.ceil(Math.log10(1000 * factor));
  return String(decimals > 100 ? value : Number(value.toFixed(Math.max(0, decimals))));
}

/** Undoes scaling, and rounds away the last digits, which scaling has disturbed. */
function unscale(value: number, offset: number, factor: number): number {
  if (offset === 0 && factor === 1) return value;
  const original = value / factor + offset;
  const lostDigits = Math.max(0, Math.ceil(Math.log10(Math.abs(offset / original))) || 0);
  return lostDigits >= 14 ? 0 : Number(original.toPrecision(15 - Math.max(1, lostDigits + 1)));
}
