// From what the user asked for to a learner with checked parameters.
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { flagOf } from '../core/message.ts';
import type { LearnerDefinition } from './kit/learner.ts';
import { LEARNERS } from './registry.ts';

export const learnerChoiceSchema = z.strictObject({
  name: z.string(),
  /** Those left out take their defaults. */
  parameters: z.record(z.string(), z.union([z.number(), z.string(), z.null()])),
});
export type LearnerChoice = z.infer<typeof learnerChoiceSchema>;

export function findLearner(name: string): LearnerDefinition {
  const learner = LEARNERS.find((candidate) => candidate.name === name.trim().toLowerCase());
  if (learner) return learner;
  const names = LEARNERS.map((candidate) => candidate.name).join(', ');
  throw new InputError(`There is no learner called "${name}". The learners are ${names}.`, 'learners');
}

/** The choice with every parameter checked and filled in. */
export function completeChoice({ name, parameters: given }: LearnerChoice): LearnerChoice {
  const learner = findLearner(name);
  const stray = Object.keys(given).find((key) => !Object.hasOwn(learner.parameters, key));
  if (stray) throw new InputError(`${learner.title} has no parameter called ${flagOf(stray)}.`, stray);
  const entries = Object.entries(learner.parameters).map(([key, parameter]) => {
    const value = given[key] ?? parameter.default;
    if (value === null || parameter.accepts(value)) return [key, value] as const;
    throw new InputError(`${learner.title}: ${flagOf(key)} must be ${parameter.expects}, not ${value}.`, key);
  });
  return { name: learner.name, parameters: Object.fromEntries(entries) };
}

export function budgetOf({ parameters }: LearnerChoice): number | null {
  return typeof parameters.budget === 'number' ? parameters.budget : null;
}
