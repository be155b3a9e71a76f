import { z } from 'zod';
import type { Hypothesis } from '../core/hypothesis.ts';
import type { State } from '../core/state.ts';
import { encodingSchema } from '../data/encoding.ts';
import { kernelSchema } from '../engine/kernel-schema.ts';
import { learnerChoiceSchema } from '../learners/choice.ts';
import { curveSchema } from '../metrics/curve.ts';
import { calibrationSchema } from './calibration.ts';
import { decisionSchema } from './decision.ts';
import { sizeOf } from './embeddings/registry.ts';
import { type ModelFacts, originSchema, testScoreSchema } from './views.ts';

export const MODEL_EXTENSION = '.budgetron';

const count = z.int().min(0);

export const modelHeaderSchema = z.object({
  learner: learnerChoiceSchema,
  kernel: kernelSchema,
  seed: count,
  encoding: encodingSchema,
  origins: z.array(originSchema),
  examples: count,
  /** Null for a learner that takes all the rows at once. */
  mistakes: count.nullable(),
  bytes: z.number().min(0),
  trainSeconds: z.number().min(0),
  curve: curveSchema,
  calibration: calibrationSchema.nullable(),
  /** Its score on the held-out rows of the run that made it. */
  test: testScoreSchema.optional(),
  /** Null with more than two classes. */
  decision: decisionSchema.nullable(),
});

/** All that is needed to predict, and to go on training as if there had been no stop. */
export interface Model extends z.infer<typeof modelHeaderSchema> {
  hypothesis: Hypothesis;
  /** What the learner holds besides its hypothesis. Prediction does not use it. */
  state: State;
  /** What the online metrics have counted, by the name of each tally. */
  tallies: Record<string, State>;
  /** The state of what fits the calibration. Without it, training that goes on fits the calibration afresh. */
  calibrator?: State;
}

export function factsOf(model: Model): ModelFacts {
  const { learner, kernel, encoding, examples, mistakes, bytes, origins, hypothesis, decision } = model;
  return {
    ...{ learner, kernel, classes: encoding.classes, examples, mistakes, bytes, origins, decision },
    size: sizeOf(hypothesis),
    test: model.test ?? null,
    averaged: hypothesis.averaged !== null,
    calibrated: model.calibration !== null,
  };
}
