import type { ExperimentFormat } from '../../app/reports/formats.ts';
import type { Comparison, Experiment } from '../../app/studies/experiment.ts';
import type { JobInput } from '../workers/job-types.ts';
import type { Services } from './services.ts';

/** Writes an experiment's charts, tables and report, each on a worker. */
export class ExportService {
  private readonly services: Services;

  constructor(services: Services) {
    this.services = services;
  }

  /** Gives their height in points, if they have a printed size. */
  charts(request: JobInput<'drawCharts'>): Promise<number | undefined> {
    return this.services.tasks.run('drawCharts', request);
  }

  /** `startedFrom` is the model that the experiment went on from, if it did. */
  rounds(experiment: Comparison, file: string, task?: string, startedFrom?: number): Promise<void> {
    const { store, tasks } = this.services;
    const modelBlob = startedFrom === undefined ? null : store.models.blobOf(startedFrom);
    return tasks.run('logRounds', { experiment, modelBlob, file }, task);
  }

  experiment(experiment: Experiment, format: ExperimentFormat, file: string): Promise<void> {
    return this.services.tasks.run('exportExperiment', { experiment, format, file });
  }
}
