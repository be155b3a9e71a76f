import type { Comparison, RunProgress } from '../../app/studies/experiment.ts';
import { identifyLearners } from '../../app/studies/kinds/registry.ts';
import type { PipeReport, PipeRequest, PipeState } from '../workers/jobs/pipe.ts';
import { type StartRequest, storeNewExperiment } from './new-experiment.ts';
import { modelNamer, recordCheckpoint, recordModel } from './runners/record-run.ts';
import type { Services } from './services.ts';

/**
 * The experiment is stored with its first checkpoint, so a kill loses only the rows since the last one. Pausing the
 * task ends the stream. Its rows cannot be read again, so even a run that fails midway leaves a model.
 */
export async function trainOnPipe(
  services: Services,
  { origin, options, config: asked, log }: PipeRequest,
  request: StartRequest,
): Promise<Comparison> {
  const { store, tasks, change, tidy } = services;
  const config = identifyLearners(asked, services.registry());
  let id: number | undefined;

  /** To be called within a write. */
  function record({ description, ...preparation }: PipeState, progress: RunProgress): Comparison {
    if (id === undefined) {
      const rows = { blobId: null, chunkRows: [], description, fingerprint: null };
      const datasetId = store.datasets.add({ name: origin.name, source: '-', options }, rows);
      const data = [{ datasetId, testId: null }];
      id = storeNewExperiment(services, { ...request, ...preparation, config, data });
    }
    store.experiments.savePreparation(id, preparation);
    const experiment = store.experiments.getOfKind('comparison', id);
    store.datasets.redescribe(experiment.data[0].datasetId, description);
    // A provisional first checkpoint had its gamma from fewer rows.
    const { kernel } = preparation.preflight;
    return { ...experiment, runs: [{ ...store.runs.of(id)[0], ...progress, kernel, status: 'running' }] };
  }

  function onReport(report: PipeReport): void {
    if (!('checkpoint' in report) || report.checkpoint === undefined) return;
    const { state, progress, checkpoint } = report;
    const earlier = id;
    try {
      change(['experiments'], () => recordCheckpoint(store, record(state, progress).runs[0], checkpoint));
      tidy();
    } catch {
      // The earlier checkpoint still stands. If the disk stays full, the run's own next write fails and says so.
      id = earlier;
    }
  }

  const modelBlob = request.model ? store.models.blobOf(request.model.id) : null;
  const input = { origin, options, config, log, modelBlob, memoryLimit: services.memoryLimit() };
  const { state, outcome } = await tasks.run('trainOnPipe', input, request.task, onReport);
  return change(['experiments', 'models'], () => {
    const { status, progress, failure = null, model } = outcome;
    const ended = record(state, progress);
    const [last] = ended.runs;
    const run = recordModel(store, { ...last, status, failure }, modelNamer(ended)(last), model);
    const experiment = { ...ended, status, fraction: 1, runs: [run] };
    store.experiments.saveProgress(experiment);
    return experiment;
  });
}
