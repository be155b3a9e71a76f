import { z } from 'zod';
import { conventionsSchema, notationSchema, type TrainingColumns } from '../dataset.ts';
import { MAX_INDEX } from '../limits.ts';
import { NO_VALUES } from '../table/column-readers.ts';
import { ASPECTS } from './aspects.ts';
import { polylineSchema } from './transform.ts';

export const scaleSchema = z.enum(['auto', 'none', 'standard', 'minmax', 'robust']);
export type Scale = z.infer<typeof scaleSchema>;

const featureIndex = z.int().min(0).max(MAX_INDEX);

/** The index of each of a column's features, once the encoding has grown. Until then they follow the column order. */
const indices = z.array(featureIndex).optional();

/** A feature for the transformed value, which is `fill` where it is missing, and then one for each aspect. */
const quantitySchema = notationSchema.extend({
  name: z.string(),
  type: z.enum(['number', 'date']),
  curve: polylineSchema.optional(),
  offset: z.number(),
  factor: z.number().positive(),
  fill: z.number(),
  aspects: z.array(z.enum(ASPECTS)).optional(),
  indices,
  /** The training cells that lay far from all others. */
  wild: z.object({ count: z.number(), value: z.number(), line: z.number() }).optional(),
});
export type QuantityColumn = z.infer<typeof quantitySchema>;

/** One feature a category. A missing or unseen category leaves them all at 0. */
const categorySchema = z.object({
  name: z.string(),
  type: z.literal('category'),
  categories: z.array(z.string()),
  commonest: z.string(),
  indices,
});

const columnSchema = z.discriminatedUnion('type', [
  quantitySchema,
  categorySchema,
  z.object({ name: z.string(), type: z.literal('ignored'), isEmpty: z.boolean().optional() }),
]);
export type EncodedColumn = z.infer<typeof columnSchema>;

/** How the indices of LIBSVM data are scaled, in ascending order. An index that is not listed stays as it is. */
const scalingSchema = z
  .object({
    indices: z.array(featureIndex),
    offsets: z.array(z.number()),
    factors: z.array(z.number().positive()),
    curves: z.array(polylineSchema.nullable()).optional(),
  })
  .refine(
    ({ indices, offsets, factors }) =>
      offsets.length === indices.length &&
      factors.length === indices.length &&
      indices.every((index, at) => at === 0 || index > indices[at - 1]),
    'Scaling needs ascending indices, each with an offset and a factor',
  );
export type Scaling = z.infer<typeof scalingSchema>;

/** How rows become feature vectors. It is fitted on training rows, and is part of the model. */
export const encodingSchema = z.object({
  classes: z.array(z.string()),
  label: z.string().nullable(),
  labelPosition: z.int().min(0).optional(),
  hasHeader: z.boolean(),
  conventions: conventionsSchema.optional(),
  /** The scaling that was applied, with `auto` resolved. */
  scale: scaleSchema.exclude(['auto']),
  /** The highest feature index of the training data. */
  features: featureIndex,
  /** Whether LIBSVM training data was seen to use index 0. */
  usesIndexZero: z.boolean().optional(),
  /** A table's columns, whose features are numbered from 1. Empty for LIBSVM data. */
  columns: z.array(columnSchema),
  scaling: scalingSchema.optional(),
});
export type Encoding = z.infer<typeof encodingSchema>;

export function isTable(encoding: Encoding): boolean {
  return encoding.columns.length > 0;
}

export function featureCount(column: EncodedColumn): number {
  if (column.type === 'category') return column.categories.length;
  return column.type === 'ignored' ? 0 : 1 + (column.aspects?.length ?? 0);
}

/** The columns that have features, each with its position and the indices of its features. */
export function usedColumns({ columns }: Pick<Encoding, 'columns'>) {
  let next = 1;
  return columns.flatMap((column, position) => {
    if (column.type === 'ignored') return [];
    const indices = column.indices ?? Array.from({ length: featureCount(column) }, () => next++);
    return [{ column, position, indices }];
  });
}
export type UsedColumn = ReturnType<typeof usedColumns>[number];

export function trainingColumnsOf(encoding: Encoding): TrainingColumns {
  const { label, labelPosition, hasHeader, conventions, classes, columns } = encoding;
  return {
    label,
    labelPosition,
    hasHeader,
    conventions,
    classes: classes.map((name) => ({ name })),
    columns: columns.map((column) => ({
      name: column.name,
      type: column.type,
      missing: 0,
      ...(column.type === 'ignored' && column.isEmpty && { reason: NO_VALUES }),
      ...(column.type === 'category' ? { categories: column.categories } : notationSchema.parse(column)),
    })),
  };
}

/** For feature vectors that are used as they are given. */
export function plainEncoding(classes: string[]): Encoding {
  return { classes, label: null, hasHeader: false, scale: 'none', features: 0, columns: [] };
}
