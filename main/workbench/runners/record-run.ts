// Storing what a worker reports of a run. These are called within a write.
import { describeSplit, variantTitles } from '../../../app/studies/variants.ts';
import type { Comparison, Run } from '../../../app/studies/experiment.ts';
import type { WrittenModel } from '../../store/models.ts';
import type { Store } from '../../store/store.ts';

/** Gives what names the model of each of the experiment's runs. */
export function modelNamer({ runs, datasetName, config, continues }: Comparison): (run: Run) => string {
  if (continues) return () => `${continues} + ${datasetName}`;
  const titles = variantTitles(runs);
  return (run) => `${titles[run.variant]} on ${datasetName}${describeSplit(run, config)}`;
}

export function recordCheckpoint({ runs }: Store, run: Run, blobId: number): void {
  runs.save(run);
  runs.setCheckpoint(run.id, blobId);
}

/** Gives the run as it is now stored. */
export function recordModel(
  { runs, models }: Store,
  run: Run,
  name: string,
  model: WrittenModel | undefined,
): Run {
  runs.save(run);
  runs.setCheckpoint(run.id, null);
  return model ? { ...run, modelId: models.add(name, run.id, model) } : run;
}
