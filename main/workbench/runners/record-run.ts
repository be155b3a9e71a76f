// Storing what a worker reports of a run. These are called within a write.
import { describeSplit, firstRuns, titleOf } from '../../../app/studies/comparison.ts';
import type { Comparison, Run } from '../../../app/studies/experiment.ts';
import type { WrittenModel } from '../../store/models.ts';
import { Store } from '../../store/store.ts';

function modelName({ runs, datasetName, config, continues }: Comparison, run: Run): string {
  if (continues) return `${continues} + ${datasetName}`;
  const variants = firstRuns(runs).map(({ learner }) => learner);
  return `${titleOf(variants[run.variant], variants)} on ${datasetName}${describeSplit(run, config)}`;
}

export function recordCheckpoint({ runs }: Store, run: Run, blobId: number): void {
  runs.save(run);
  runs.setCheckpoint(run.id, blobId);
}

/** Gives the run as it is now stored. */
export function recordModel(
  { runs, models }: Store,
  experiment: Comparison,
  run: Run,
  model: WrittenModel | undefined,
): Run {
  runs.save(run);
  runs.setCheckpoint(run.id, null);
  return model ? { ...run, modelId: models.add(modelName(experiment, run), run.id, model) } : run;
}
