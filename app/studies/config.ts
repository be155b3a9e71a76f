// What the user sets up: the settings of an experiment.
import { z } from 'zod';
import { scaleSchema } from '../data/encoding.ts';
import { kernelSchema } from '../engine/kernel.ts';
import { learnerChoiceSchema } from '../learners/choice.ts';

export const idSchema = z.int().positive();

const wholeNumber = (name: string, low: number, high: number) =>
  z.int(`${name} must be a whole number from ${low} to ${high}.`).min(low).max(high);

export const heldOutSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('none') }),
  z.strictObject({
    kind: z.literal('split'),
    share: z.number('The held-out share must be a number between 0 and 1.').gt(0).lt(1),
  }),
  z.strictObject({ kind: z.literal('dataset'), datasetId: idSchema }),
]);
export type HeldOut = z.infer<typeof heldOutSchema>;

export const configSchema = z.strictObject({
  /** A comparison races the learners. The incremental study takes its SVM's parameters from the only learner. */
  kind: z.enum(['comparison', 'incremental']),
  datasetId: idSchema,
  test: heldOutSchema,
  /** A gamma of null is taken from the data, or tuned. */
  kernel: kernelSchema.extend({ gamma: kernelSchema.shape.gamma.nullable() }),
  scale: scaleSchema,
  order: z.enum(['shuffle', 'file'], 'The order must be shuffle or file.'),
  seed: wholeNumber('The seed', 0, 2 ** 32 - 1),
  /** Parameters that are left out take their defaults, or are tuned. */
  learners: z.array(learnerChoiceSchema).min(1, 'Pick at least one learner.'),
  repeats: wholeNumber('Repeats', 1, 1000),
  /** A sweep: every learner that takes a budget runs once with each of these. */
  budgets: z.array(wholeNumber('Each budget', 1, 10_000_000)).max(100),
  tune: z.boolean(),
  /** Stretches each run over several seconds, to watch it. Results and times are the same. */
  slowMotion: z.boolean(),
  folds: wholeNumber('Folds', 2, 100),
  steps: wholeNumber('Steps', 1, 1000),
});
export type Config = z.infer<typeof configSchema>;
export type Order = Config['order'];

export const DEFAULT_CONFIG: Omit<Config, 'datasetId' | 'learners'> = {
  kind: 'comparison',
  test: { kind: 'none' },
  kernel: { type: 'gaussian', gamma: null, degree: 3, coef0: 0 },
  scale: 'auto',
  order: 'shuffle',
  seed: 1,
  repeats: 1,
  budgets: [],
  tune: false,
  slowMotion: false,
  folds: 10,
  steps: 10,
};
