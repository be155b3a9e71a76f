import { InputError } from '../../core/errors.ts';
import { message, type Message } from '../../core/message.ts';
import { sum } from '../../core/statistics.ts';
import type { TrainingValues } from '../columns/column-type.ts';
import { IGNORED, NO_VALUES } from '../columns/ignored.ts';
import { type EncodedColumn, typeOf } from '../columns/registry.ts';
import type { Chunk, Column, DataDescription } from '../dataset.ts';
import { sortNames } from '../names.ts';
import { typeSetting } from '../wording.ts';
import { fitTransform, type ScalingMethod } from './fit-transform.ts';
import { type Encoding, featureCount, type Scale, usedColumns } from './schema.ts';
import { scalingOf } from './sparse-rows.ts';
import { gatherStatistics } from './statistics.ts';
import { cellsOf, withCells } from './summary.ts';

/** Fits one-hot columns, imputation and scaling. The chunks are gone through once, or not at all if nothing needs them. */
export function fitEncoding(
  description: DataDescription,
  trainingChunks: Iterable<Chunk>,
  scale: Scale,
): Encoding {
  const { format, label, labelPosition, hasHeader, usesIndexZero } = description;
  const automatic = format === 'libsvm' || format === 'sample' ? 'none' : 'standard';
  const applied = scale === 'auto' ? automatic : scale;
  const needsRows = applied !== 'none' || automatic !== 'none';
  const statistics = gatherStatistics(description, needsRows ? trainingChunks : [], applied);
  const method = { scale: applied, keepZeros: statistics.keepZeros, tamesWildCells: scale === 'auto' };
  const classes = description.classes.filter((_, stored) => !needsRows || statistics.labels.has(stored));
  const common = {
    classes: sortNames(classes.map(({ name }) => name)),
    ...(description.target && { target: description.target, labelNotation: description.labelNotation }),
    label,
    ...(description.sequence !== undefined && { sequence: description.sequence }),
    hasHeader,
    ...(description.conventions && { conventions: description.conventions }),
    scale: applied,
  };

  if (format === 'libsvm') {
    const scaling =
      applied !== 'none' &&
      scalingOf(
        Array.from(statistics.quantities, ([index, quantity]) => [
          index,
          fitTransform(quantity, method, `feature ${index}`),
        ]),
      );
    return {
      ...common,
      features: description.features,
      columns: [],
      ...(usesIndexZero && { usesIndexZero }),
      ...(scaling && { scaling }),
    };
  }
  const columns = description.columns.map((column, at) => fitColumn(column, statistics.valuesOf(at), method));
  const features = sum(columns.map(featureCount));
  if (features === 0) {
    throw new InputError(
      message`No column is left to learn from. Give one a type, as with ${typeSetting(columns[0]?.name ?? 'COLUMN', 'category')}.`,
      'types',
    );
  }
  const encoding = { ...common, ...(labelPosition !== undefined && { labelPosition }), features, columns };
  return needsRows ? withCells(encoding, description, cellsOf(description, statistics)) : encoding;
}

export function fitColumn(column: Column, values: TrainingValues, method: ScalingMethod): EncodedColumn {
  const [{ name, reason }, type] = [column, typeOf(column)];
  const isEmpty = type !== undefined || reason === NO_VALUES;
  return type?.fit(name, values, method) ?? { name, type: IGNORED, ...(isEmpty && { isEmpty }) };
}

/** What became of the wild cells that fitting found. */
export function wildCellWarnings(encoding: Encoding): Message[] {
  return usedColumns(encoding).flatMap(({ type, column }) => type.warnings?.(column) ?? []);
}
