// Apart from the kernels, so that a helper thread starts without loading zod.
import { z } from 'zod';
import { type Kernel, KERNEL_TYPES } from './kernel.ts';

export const kernelSchema = z.strictObject({
  type: z.enum(KERNEL_TYPES, `The kernel must be one of ${KERNEL_TYPES.join(', ')}.`),
  gamma: z.number('Gamma must be a number above 0.').positive(),
  degree: z.int('The degree must be a whole number from 1 to 20.').min(1).max(20),
  coef0: z.number('coef0 must be a number.'),
  lowPrecision: z.literal(true, 'lowPrecision must be true, or be left out.').optional(),
}) satisfies z.ZodType<Kernel>;
