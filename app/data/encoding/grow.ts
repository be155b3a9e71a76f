// An encoding takes in what later training data brings. Every stored vector keeps its meaning, so no index moves.
import type { Example } from '../../core/example.ts';
import { sum } from '../../core/statistics.ts';
import type { Value } from '../columns/cell.ts';
import { isUsed } from '../columns/ignored.ts';
import { type EncodedColumn, typeOf } from '../columns/registry.ts';
import { isText, withTerms } from '../columns/text.ts';
import type { Chunk, DataDescription } from '../dataset.ts';
import { expectSequences } from '../source.ts';
import { fitColumn } from './fit.ts';
import { refitTransform } from './fit-transform.ts';
import { admitClasses, checkLabel, checkSameTask, withNewClasses } from './match-classes.ts';
import { type Encoding, featureCount, isTable, usedColumns } from './schema.ts';
import { scalingOf, transformOf } from './sparse-rows.ts';
import { gatherStatistics, type RowStatistics } from './statistics.ts';
import { cellsOf, withCells } from './summary.ts';
import { TableRows } from './table-rows.ts';
import { TermCounts } from './terms.ts';

/** The new rows, and whether a stored vector has some feature. */
type NewRows = RowStatistics & { description: DataDescription; isInUse(index: number): boolean };

/**
 * `vectors` gives those that the model holds. The rows join the summaries, so call it once for each lot. With the
 * user's `wishes` it refuses labels that look respelled; the later windows of a pipe come without, and are not judged.
 */
export function growEncoding(
  earlier: Encoding,
  description: DataDescription,
  trainingChunks: Iterable<Chunk>,
  vectors: () => readonly Example[],
  wishes?: { newClasses?: boolean },
): Encoding {
  checkSameTask(earlier, description);
  expectSequences(earlier, description);
  checkLabel(earlier, description);
  const admitted = wishes ? admitClasses(earlier, description, wishes.newClasses) : earlier;
  const { scale } = earlier;
  const needsRows = isTable(earlier) || scale !== 'none';
  let used: Set<number> | undefined;
  return (isTable(earlier) ? growTable : growSparse)(withNewClasses(admitted, description), {
    ...gatherStatistics(description, needsRows ? trainingChunks : [], scale),
    description,
    isInUse: (index) => (used ??= new Set(vectors().flatMap(({ indices }) => [...indices]))).has(index),
  });
}

function growSparse(encoding: Encoding, { description, quantities, isInUse }: NewRows): Encoding {
  const { scaling, scale } = encoding;
  const transforms = new Map(scaling?.indices.map((index) => [index, transformOf(scaling, index)]));
  for (const [index, quantity] of quantities) {
    const old = transformOf(scaling, index);
    const transform = refitTransform(old, quantity, scale, () => isInUse(index), `feature ${index}`);
    if (transform) transforms.set(index, transform);
  }
  return {
    ...encoding,
    features: Math.max(encoding.features, description.features),
    ...(description.usesIndexZero && { usesIndexZero: true }),
    ...(scaling && { scaling: scalingOf([...transforms]) }),
  };
}

function growTable(encoding: Encoding, newRows: NewRows): Encoding {
  const { description, valuesOf, isInUse } = newRows;
  // Without a summary of the earlier rows, one of the new rows alone would raise false alarms.
  const cells = encoding.summaries && cellsOf(description, newRows);
  const { sources } = new TableRows(encoding, description);
  const earlier = indicesByPosition(encoding);

  const columns = encoding.columns.map((column, position): EncodedColumn => {
    const source = sources[position];
    const first = earlier.get(position)?.[0] ?? 0;
    if (isUsed(column)) return typeOf(column).grow(column, valuesOf(source), encoding, () => isInUse(first));
    if (!column.isEmpty || source < 0 || !isUsed(description.columns[source])) return column;
    const method = { scale: encoding.scale, keepZeros: false, tamesWildCells: true };
    return { ...fitColumn(description.columns[source], valuesOf(source), method), name: column.name };
  });

  const grown = numbered(encoding, columns);
  return cells ? withCells(grown, description, cells) : grown;
}

/** Takes in the words of rows that are given one by one, each with a value for every column in use. */
export function withWordsOf(encoding: Encoding, rows: Value[][]): Encoding {
  let place = -1;
  const columns = encoding.columns.map((column) => {
    place += Number(isUsed(column));
    if (!isText(column)) return column;
    const counts = new TermCounts(Infinity);
    for (const value of rows.map((row) => row[place])) if (typeof value === 'string') counts.add(value);
    return withTerms(column, counts);
  });
  return numbered(encoding, columns);
}

const indicesByPosition = (encoding: Encoding) =>
  new Map(usedColumns(encoding).map(({ position, indices }) => [position, indices]));

/** The encoding with those columns, whose new features come after all the earlier ones. */
function numbered(encoding: Encoding, columns: EncodedColumn[]): Encoding {
  if (sum(columns.map(featureCount)) === sum(encoding.columns.map(featureCount)))
    return { ...encoding, columns };
  const earlier = indicesByPosition(encoding);
  let { features } = encoding;
  const placed = columns.map((column, position) => {
    const kept = earlier.get(position) ?? [];
    const indices = kept.concat(Array.from({ length: featureCount(column) - kept.length }, () => ++features));
    return isUsed(column) ? { ...column, indices } : column;
  });
  return { ...encoding, features, columns: placed };
}
