// An encoding takes in what later training data brings. Every stored vector keeps its meaning, so no index moves.
import { InputError } from '../../core/errors.ts';
import type { Example } from '../../core/example.ts';
import { message } from '../../core/message.ts';
import type { Chunk, DataDescription } from '../dataset.ts';
import { columnFinder, sortNames } from '../names.ts';
import { checkSameKind } from '../source.ts';
import { quote } from '../wording.ts';
import { aspectsOf, fitColumn } from './fit.ts';
import { fitTransform } from './fit-transform.ts';
import { classFinder, withNewClasses } from './match-classes.ts';
import {
  type EncodedColumn,
  type Encoding,
  featureCount,
  isTable,
  type QuantityColumn,
  usedColumns,
} from './schema.ts';
import { scalingOf, transformOf } from './sparse-rows.ts';
import { gatherStatistics, Quantity, type RowStatistics } from './statistics.ts';
import { TableRows } from './table-rows.ts';
import { IDENTITY, scaled, type Transform } from './transform.ts';

/** A feature whose largest size is within this factor of 1, such as a flag, is on a fair scale as it stands. */
const FAIR_FACTOR = 2;

/** What is known of the new rows and of the model. */
interface Evidence {
  scale: Encoding['scale'];
  statistics: RowStatistics;
  /** Whether a stored vector has that feature. */
  isInUse(index: number): boolean;
}

/** `vectors` gives those that the model holds. An encoding to which the data adds nothing comes back unchanged. */
export function growEncoding(
  earlier: Encoding,
  description: DataDescription,
  trainingChunks: Iterable<Chunk>,
  vectors: () => readonly Example[],
): Encoding {
  checkSameKind(description.format, earlier.columns.length);
  checkLabel(earlier, description);
  const { scale } = earlier;
  const needsRows = isTable(earlier) || scale !== 'none';
  let used: Set<number> | undefined;
  const evidence: Evidence = {
    scale,
    statistics: gatherStatistics(description, needsRows ? trainingChunks : [], scale),
    isInUse: (index) => (used ??= new Set(vectors().flatMap(({ indices }) => [...indices]))).has(index),
  };
  const grow = isTable(earlier) ? growTable : growSparse;
  return grow(withNewClasses(earlier, description), description, evidence);
}

/** The label column may have another name than in training, but it must not be another column. */
function checkLabel(encoding: Encoding, { label, hasHeader, columns, classes }: DataDescription): void {
  const own = encoding.label;
  if (own === null || label === null || !encoding.hasHeader || !hasHeader) return;
  const position = columnFinder([label, ...columns.map(({ name }) => name)])(own);
  const find = classFinder(encoding);
  if (position === 0 || (position < 0 && classes.some(({ name }) => find(name).position >= 0))) return;
  throw new InputError(
    position > 0
      ? message`The model predicts ${quote(own)}, but this data was read with ${quote(label)} as its label. Read it again with ${{ setting: 'label', value: own }}.`
      : `The model predicts ${quote(own)}. This data has no such column, and its label ${quote(label)} holds none of the model’s classes.`,
    'datasetId',
  );
}

/** A new scaling for a feature that has always been 0, if it varies now. Its old constant value still scales to 0. */
function rescaled(old: Transform, index: number, quantity: Quantity, evidence: Evidence, subject: string) {
  const { scale, statistics } = evidence;
  if (scale === 'none' || old.curve || old.factor !== 1 || evidence.isInUse(index)) return undefined;
  const { low, high } = quantity.moments;
  const reach = Math.max(high - old.offset, old.offset - low);
  if (!(reach > 0) || (scale !== 'robust' && Math.max(reach, 1 / reach) <= FAIR_FACTOR)) return undefined;
  // The earlier rows weigh as much as the new ones.
  quantity.addRepeated(old.offset, statistics.rows);
  const fitted = fitTransform(quantity, { scale, keepZeros: false, tamesWildCells: true }, subject);
  return { ...fitted, offset: scaled({ ...IDENTITY, curve: fitted.curve }, old.offset) };
}

function growSparse(encoding: Encoding, description: DataDescription, evidence: Evidence): Encoding {
  const { scaling } = encoding;
  const transforms = new Map(scaling?.indices.map((index) => [index, transformOf(scaling, index)]));
  for (const [index, quantity] of evidence.statistics.quantities) {
    const transform = rescaled(transformOf(scaling, index), index, quantity, evidence, `feature ${index}`);
    if (transform) transforms.set(index, transform);
  }
  return {
    ...encoding,
    features: Math.max(encoding.features, description.features),
    ...(description.usesIndexZero && { usesIndexZero: true }),
    ...(scaling && { scaling: scalingOf([...transforms]) }),
  };
}

function growQuantity(
  column: QuantityColumn,
  index: number,
  source: number,
  evidence: Evidence,
): QuantityColumn {
  const { scale, statistics } = evidence;
  const quantity = statistics.quantities.get(source) ?? Quantity.ofZeros(statistics.rows);
  if (quantity.moments.count === 0) return column;
  const transform = rescaled(column, index, quantity, evidence, `column ${quote(column.name)}`);
  if (scale !== 'robust') return { ...column, ...transform };
  // Stored vectors get 0 for a new aspect. That is right for "missing", but not for a date’s, which need a new scaling.
  const aspects = aspectsOf(transform ? column.type : 'number', quantity);
  return { ...column, ...transform, aspects: [...new Set([...(column.aspects ?? []), ...aspects])] };
}

function growTable(encoding: Encoding, description: DataDescription, evidence: Evidence): Encoding {
  const { scale, statistics } = evidence;
  const rows = new TableRows(encoding, description);
  rows.update(description);
  const earlier = new Map(usedColumns(encoding).map(({ position, indices }) => [position, indices]));

  const columns = encoding.columns.map((column, position): EncodedColumn => {
    const source = rows.sources[position];
    if (column.type === 'ignored') {
      if (!column.isEmpty || source < 0 || description.columns[source].type === 'ignored') return column;
      const method = { scale, keepZeros: false, tamesWildCells: true };
      return { ...fitColumn(description.columns[source], source, statistics, method), name: column.name };
    }
    if (column.type !== 'category')
      return growQuantity(column, earlier.get(position)?.[0] ?? 0, source, evidence);
    const unseen = new Set(rows.unseenIn(source));
    const counts = statistics.counts[source] ?? [];
    const added = description.columns[source].categories?.filter(
      (name, at) => counts[at] > 0 && unseen.has(name),
    );
    return { ...column, categories: [...column.categories, ...sortNames(added ?? [])] };
  });

  let { features } = encoding;
  const numbered = columns.map((column, position) => {
    const kept = earlier.get(position) ?? [];
    const indices = Array.from({ length: featureCount(column) }, (_, at) => kept.at(at) ?? ++features);
    return column.type === 'ignored' ? column : { ...column, indices };
  });
  return { ...encoding, features, columns: features > encoding.features ? numbered : columns };
}
