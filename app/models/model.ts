import { z } from 'zod';
import { encodingSchema } from '../data/encoding.ts';
import { kernelSchema } from '../engine/kernel.ts';
import { learnerChoiceSchema } from '../learners/choice.ts';
import type { State } from '../core/state.ts';
import type { Hypothesis } from '../core/hypothesis.ts';
import type { ModelFacts } from './views.ts';

export const MODEL_EXTENSION = '.budgetron';

const count = z.int().min(0);
const counts = z.array(count);

export const modelHeaderSchema = z.object({
  learner: learnerChoiceSchema,
  kernel: kernelSchema,
  seed: count,
  encoding: encodingSchema,
  origins: z.array(z.object({ data: z.string(), examples: count, date: z.string(), version: z.string() })),
  examples: count,
  mistakes: count.nullable(),
  bytes: z.number().min(0),
  trainSeconds: z.number().min(0),
  curve: z
    .object({ examples: counts, mistakes: counts, size: counts, bytes: z.array(z.number()) })
    .refine((curve) => Object.values(curve).every((column) => column.length === curve.examples.length)),
});

/** All that is needed to predict, and to go on training as if there had been no stop. */
export interface Model extends z.infer<typeof modelHeaderSchema> {
  hypothesis: Hypothesis;
  /** The trainer's. */
  state: State;
}

export function factsOf({
  learner,
  kernel,
  encoding,
  examples,
  mistakes,
  bytes,
  origins,
  hypothesis,
}: Model): ModelFacts {
  const [size, averaged] = [hypothesis.vectors.length, hypothesis.averaged !== null];
  return { learner, kernel, classes: encoding.classes, examples, mistakes, size, bytes, averaged, origins };
}
