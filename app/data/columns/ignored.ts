// A column that gives no features.
import { z } from 'zod';

export const IGNORED = 'ignored' as const;
/** The reason for ignoring an empty column, which later data may fill. */
export const NO_VALUES = 'no values';

export const ignoredSchema = z.object({
  name: z.string(),
  type: z.literal(IGNORED),
  isEmpty: z.boolean().optional(),
});

export const isUsed = <C extends { type: string }>(
  column: C,
): column is Exclude<C, { type: typeof IGNORED }> => column.type !== IGNORED;
