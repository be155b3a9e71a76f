import { z } from 'zod';
import { sum } from '../../core/statistics.ts';
import { isUsed, NO_VALUES } from '../columns/ignored.ts';
import { type EncodedColumn, encodedColumnSchema, typeOf } from '../columns/registry.ts';
import { conventionsSchema, notationSchema } from '../conventions.ts';
import type { TrainingColumns } from '../dataset.ts';
import { featureIndexSchema, widthOf } from './steps.ts';
import { polylineSchema } from './transform.ts';

export const scaleSchema = z.enum(['auto', 'none', 'standard', 'minmax', 'robust']);
export type Scale = z.infer<typeof scaleSchema>;

/** How the indices of LIBSVM data are scaled, in ascending order. An index that is not listed stays as it is. */
const scalingSchema = z
  .object({
    indices: z.array(featureIndexSchema),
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

const summarySchema = z.object({
  /** Of a quantity: some of its values, from the lowest to the highest. */
  edges: z.array(z.number()).optional(),
  /** The cells of each category, or those above the previous edge and up to this one. All texts count as one category. */
  counts: z.array(z.number().min(0)),
  missing: z.number().min(0),
  /** Whether there were values between the edges. */
  isBinned: z.boolean().optional(),
});
export type Summary = z.infer<typeof summarySchema>;

/** How rows become feature vectors. It is fitted on training rows, and is part of the model. */
export const encodingSchema = z.object({
  classes: z.array(z.string()),
  /** Left out, the labels are those classes. */
  target: z.literal('number').optional(),
  labelNotation: notationSchema.optional(),
  label: z.string().nullable(),
  labelPosition: z.int().min(0).optional(),
  /** The column that marks the sequences, for a model that labels each as a whole. */
  sequence: z.string().optional(),
  hasHeader: z.boolean(),
  conventions: conventionsSchema.optional(),
  /** The scaling that was applied, with `auto` resolved. */
  scale: scaleSchema.exclude(['auto']),
  /** The highest feature index of the training data. */
  features: featureIndexSchema,
  /** Whether LIBSVM training data was seen to use index 0. */
  usesIndexZero: z.boolean().optional(),
  /** A table's columns, whose features are numbered from 1. Empty for LIBSVM data. */
  columns: z.array(encodedColumnSchema),
  scaling: scalingSchema.optional(),
  /** The features of LIBSVM data that are left out. */
  without: z.array(z.int().min(0)).optional(),
  /** For each of the columns; null for one that is not in use. Predicting does not need them. */
  summaries: z.array(summarySchema.nullable()).optional(),
});
export type Encoding = z.infer<typeof encodingSchema>;

export function isTable(encoding: Encoding): boolean {
  return encoding.columns.length > 0;
}

export function featureCount(column: EncodedColumn): number {
  return isUsed(column) ? sum(typeOf(column).lower(column).steps.map(widthOf)) : 0;
}

/** The columns that have features, each with its type, its position and the indices of its features. */
export function usedColumns({ columns }: Pick<Encoding, 'columns'>) {
  let next = 1;
  return columns.flatMap((column, position) => {
    if (!isUsed(column)) return [];
    const indices = column.indices ?? Array.from({ length: featureCount(column) }, () => next++);
    return [{ column, type: typeOf(column), position, indices }];
  });
}
export type UsedColumn = ReturnType<typeof usedColumns>[number];

export function trainingColumnsOf(encoding: Encoding): TrainingColumns {
  const { label, labelPosition, hasHeader, conventions, classes, columns } = encoding;
  return {
    target: encoding.target,
    labelNotation: encoding.labelNotation,
    sequence: encoding.sequence,
    label,
    labelPosition,
    hasHeader,
    conventions,
    classes: classes.map((name) => ({ name })),
    columns: columns.map((column) => ({
      name: column.name,
      type: column.type,
      missing: 0,
      ...(isUsed(column) ? typeOf(column).facts(column) : column.isEmpty && { reason: NO_VALUES }),
    })),
  };
}

/** For feature vectors that are used as they are given. Without classes, the label is a number. */
export function plainEncoding(classes: string[]): Encoding {
  return {
    classes,
    ...(!classes.length && { target: 'number' }),
    label: null,
    hasHeader: false,
    scale: 'none',
    features: 0,
    columns: [],
  };
}
