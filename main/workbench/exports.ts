import type { ExperimentFormat } from '../../app/reports/formats.ts';
import type { Experiment } from '../../app/studies/experiment.ts';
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

  experiment(experiment: Experiment, format: ExperimentFormat, file: string): Promise<void> {
    return this.services.tasks.run('exportExperiment', { experiment, format, file });
  }
}
