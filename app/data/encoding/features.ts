// What each feature of an encoding stands for.
import type { Aspect } from './aspects.ts';
import { isTable, usedColumns, type Encoding, type UsedColumn } from './schema.ts';
import { transformOf } from './sparse-rows.ts';
import { IDENTITY, type Transform } from './transform.ts';

/** LIBSVM data with more features than this is shown as index:value text. */
const MOST_LISTED_FEATURES = 200;

/** It transforms the column's value, which is `fill` where it is missing; or it is a category's 1 or 0; or an aspect. */
export interface Feature extends Transform {
  index: number;
  name: string;
  column: string;
  category: string | null;
  aspect?: Aspect;
  fill: number;
}

export function isWide(encoding: Encoding): boolean {
  return !isTable(encoding) && encoding.features > MOST_LISTED_FEATURES;
}

export function sparseFeature({ scaling }: Encoding, index: number): Feature {
  const name = `feature ${index}`;
  return { index, name, column: name, category: null, ...transformOf(scaling, index), fill: 0 };
}

export function columnFeatures({ column, indices }: UsedColumn): Feature[] {
  const { name } = column;
  const plain = { column: name, category: null, ...IDENTITY, fill: 0 };
  if (column.type === 'category') {
    return column.categories.map((category, at) => {
      return { ...plain, index: indices[at], name: `${name}=${category}`, category };
    });
  }
  const { curve, offset, factor, fill, aspects = [] } = column;
  return [
    { ...plain, index: indices[0], name, curve, offset, factor, fill },
    ...aspects.map((aspect, at) => ({
      ...plain,
      index: indices[at + 1],
      name: `${name}: ${aspect}`,
      aspect,
    })),
  ];
}

/** Every feature in order of index. Of wide LIBSVM data, only those that are scaled: the rest stay as they are. */
export function featureMap(encoding: Encoding): Feature[] {
  if (isTable(encoding))
    return usedColumns(encoding)
      .flatMap(columnFeatures)
      .sort((a, b) => a.index - b.index);
  const first = encoding.usesIndexZero ? 0 : 1;
  const indices = isWide(encoding)
    ? (encoding.scaling?.indices ?? [])
    : Array.from({ length: encoding.features + 1 - first }, (_, at) => first + at);
  return indices.map((index) => sparseFeature(encoding, index));
}
