import type { ReadOptions } from '../../app/data/dataset.ts';
import type { Config } from '../../app/studies/config.ts';
import type { Experiment, Run, TestScore } from '../../app/studies/experiment.ts';
import type { PipeOrigin } from '../workers/sources.ts';
import { storeDraft } from './drafts.ts';
import { modelName } from './driver/race.ts';
import type { StartRequest } from './experiments.ts';
import type { Services } from './services.ts';

/** For a run on a pipe, whose held-out data can be read only afterwards. */
export function recordTest({ store, change }: Services, run: Run, test: TestScore): void {
  change(['experiments', 'models'], () => store.runs.save(Object.assign(run, { test })));
}

/**
 * Trains one learner on a pipe, and records the experiment once that is over. Pausing the task ends the stream.
 * Its rows cannot be read again, so even a run that fails midway leaves a model.
 */
export async function trainOnPipe(
  { store, tasks, change, memoryLimit }: Services,
  { origin, options, config }: { origin: PipeOrigin; options: ReadOptions; config: Config },
  request: StartRequest,
): Promise<Experiment> {
  const modelBlob = request.model ? store.models.blobOf(request.model.id) : null;
  const input = { origin, options, config, modelBlob, memoryLimit: memoryLimit() };
  const { description, outcome, ...preparation } = await tasks.run('trainOnPipe', input, request.task);
  return change(['experiments', 'models'], () => {
    const rows = { blobId: null, chunkRows: [], description, fingerprint: null };
    const datasetId = store.datasets.add({ name: origin.name, source: '-', options }, rows);
    const id = storeDraft(store, { ...request, ...preparation, config: { ...config, datasetId } });
    const { status, progress, failure = null, model } = outcome;
    const run: Run = { ...store.runs.of(id)[0], ...progress, status, failure };
    const survey = {
      ...preparation.survey,
      warnings: [...description.warnings, ...preparation.survey.warnings],
    };
    const experiment = { ...store.experiments.get(id), status, fraction: 1, survey, runs: [run] };
    if (model) run.modelId = store.models.add(modelName(experiment, run), run.id, model);
    store.runs.save(run);
    store.runs.setCheckpoint(run.id, null);
    store.experiments.saveProgress(experiment);
    return experiment;
  });
}
