import type { LabelledExample } from '../../../app/core/example.ts';
import { withOwnEngines } from '../../../app/engine/engine.ts';
import { findMetric } from '../../../app/metrics/registry.ts';
import type { Split } from '../../../app/studies/experiment.ts';
import { streamOf } from '../../../app/studies/stream.ts';
import type { LearnerAndKernel } from '../../../app/studies/trainers/trainer.ts';
import { trySettings } from '../../../app/studies/tuning.ts';
import type { Context } from '../context.ts';
import { rowsOfRun } from '../stored-rows.ts';

export interface TrialsInput {
  experimentId: number;
  split: Split;
  contenders: LearnerAndKernel[];
  rows: number;
  memoryLimit: number;
}

/** Tries each contender on the split's first training rows. */
export async function runTrials(
  { experimentId, split, contenders, rows, memoryLimit }: TrialsInput,
  context: Context,
) {
  const experiment = context.store.experiments.getOfKind('comparison', experimentId);
  const { config, preflight } = experiment;
  const learners = contenders.map(({ learner }) => learner);
  const registry = await context.registryFor(learners, experimentId);
  const { training, encoding } = rowsOfRun(experiment, split, context);
  const examples: LabelledExample[] = [];
  for (const batch of streamOf(training, encoding, config, split.repeat)) {
    if (examples.push(...batch.slice(0, rows - examples.length)) === rows) break;
  }
  const data = { encoding, examples, metric: findMetric(config.metric) };
  const runContext = { registry, memoryLimit, stream: config, splitter: () => training.splitter };
  return contenders.map((contender) => {
    const trial = trySettings({ ...preflight, ...contender, seed: config.seed }, data, runContext);
    return context.complete(withOwnEngines(trial));
  });
}
