import type { LabelledExample } from '../../../app/core/example.ts';
import { batchesOf, shuffleSeedOf } from '../../../app/studies/material.ts';
import type { RunRecipe } from '../../../app/studies/run.ts';
import { runTrial } from '../../../app/studies/tuning.ts';
import type { Context } from '../context.ts';
import { materialOf } from './survey.ts';

export interface TrialsInput {
  experimentId: number;
  recipes: Pick<RunRecipe, 'learner' | 'kernel'>[];
  rows: number;
  memoryLimit: number;
}

/** Each recipe's mistake rate on the first training rows. */
export function tryOut(
  { experimentId, recipes, rows, memoryLimit }: TrialsInput,
  context: Context,
): (number | null)[] {
  const { config } = context.store.experiments.get(experimentId);
  const encoding = context.store.experiments.encodingOf(experimentId);
  const examples: LabelledExample[] = [];
  for (const batch of batchesOf(materialOf(config, context).training, encoding, shuffleSeedOf(config, 0))) {
    if (examples.push(...batch.slice(0, rows - examples.length)) === rows) break;
  }
  const shared = { classes: encoding.classes, seed: config.seed };
  return recipes.map((recipe) => context.complete(runTrial({ ...recipe, ...shared }, examples, memoryLimit)));
}
