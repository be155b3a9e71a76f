import { z } from 'zod';
import { notationSchema, type TrainingColumns } from '../dataset.ts';
import { MAX_INDEX } from '../limits.ts';

export const scaleSchema = z.enum(['auto', 'none', 'standard', 'minmax']);
export type Scale = z.infer<typeof scaleSchema>;

const featureIndex = z.int().min(0).max(MAX_INDEX);

/** One feature: (x − offset) · factor, where x is `fill` for a missing value. */
const quantitySchema = notationSchema.extend({
  name: z.string(),
  type: z.enum(['number', 'date']),
  offset: z.number(),
  factor: z.number().positive(),
  fill: z.number(),
});

/** One feature a category. A missing or unseen category leaves them all at 0. */
const categorySchema = z.object({
  name: z.string(),
  type: z.literal('category'),
  categories: z.array(z.string()),
  commonest: z.string(),
});

const columnSchema = z.discriminatedUnion('type', [
  quantitySchema,
  categorySchema,
  z.object({ name: z.string(), type: z.literal('ignored') }),
]);
export type EncodedColumn = z.infer<typeof columnSchema>;

/** How the indices of LIBSVM data are scaled, in ascending order. An index that is not listed stays as it is. */
const scalingSchema = z
  .object({
    indices: z.array(featureIndex),
    offsets: z.array(z.number()),
    factors: z.array(z.number().positive()),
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
  /** The scaling that was applied, with `auto` resolved. */
  scale: scaleSchema.exclude(['auto']),
  /** The highest feature index of the training data. */
  features: featureIndex,
  /** Whether LIBSVM training data was seen to use index 0. */
  usesIndexZero: z.boolean().optional(),
  /** A table's columns, whose features are numbered from 1 in this order. Empty for LIBSVM data. */
  columns: z.array(columnSchema),
  scaling: scalingSchema.optional(),
});
export type Encoding = z.infer<typeof encodingSchema>;

export function isTable(encoding: Encoding): boolean {
  return encoding.columns.length > 0;
}

export function featureCount(column: EncodedColumn): number {
  if (column.type === 'category') return column.categories.length;
  return column.type === 'ignored' ? 0 : 1;
}

/** The columns that have features, each with its position and the index of its first feature. */
export function usedColumns({ columns }: Encoding) {
  let next = 1;
  return columns.flatMap((column, position) => {
    const index = next;
    next += featureCount(column);
    return column.type === 'ignored' ? [] : [{ column, position, index }];
  });
}
export type UsedColumn = ReturnType<typeof usedColumns>[number];

export function trainingColumnsOf({ label, labelPosition, hasHeader, columns }: Encoding): TrainingColumns {
  return {
    label,
    labelPosition,
    hasHeader,
    columns: columns.map((column) => ({
      name: column.name,
      type: column.type,
      missing: 0,
      ...(column.type === 'category' ? { categories: column.categories } : notationSchema.parse(column)),
    })),
  };
}
