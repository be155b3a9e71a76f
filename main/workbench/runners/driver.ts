import { CancelledError, toFailure } from '../../../app/core/errors.ts';
import { type Experiment, type ExperimentOf, isActive, type Kind } from '../../../app/studies/experiment.ts';
import type { Services } from '../services.ts';
import { ActiveExperiment } from './active-experiment.ts';
import { benchmarkRunner } from './benchmark.ts';
import { ComparisonRunner } from './comparison.ts';
import { FitRunner } from './fit.ts';
import { incrementalRunner } from './incremental.ts';
import type { PartControl, Runner } from './runner.ts';

type RunnerOf<Own extends Experiment> = (active: ActiveExperiment<Own>, parts: PartControl) => Runner;

const RUNNERS: { [Own in Kind]: RunnerOf<ExperimentOf<Own>> } = {
  comparison: (active) => new ComparisonRunner(active),
  benchmark: benchmarkRunner,
  incremental: incrementalRunner,
  fit: (active) => new FitRunner(active),
};

/** Takes an experiment of any kind from where it stands to its end. */
export class Driver {
  readonly active: ActiveExperiment;
  readonly runner: Runner;
  /** It never rejects, since a failure is recorded in the experiment. */
  readonly done: Promise<void>;

  constructor(services: Services, experiment: Experiment, parts: PartControl) {
    this.active = new ActiveExperiment(services, experiment);
    const runnerOf = RUNNERS[experiment.kind] as RunnerOf<Experiment>;
    this.runner = runnerOf(this.active, parts);
    this.done = this.drive();
  }

  private async drive(): Promise<void> {
    const { active } = this;
    const { experiment, services } = active;
    try {
      await this.runner.run();
    } catch (error) {
      if (!(error instanceof CancelledError)) experiment.failure = toFailure(error);
    }
    const stranded = experiment.runs.filter((run) => isActive(run.status));
    for (const run of stranded) run.status = active.halt ?? 'interrupted';
    experiment.status = experiment.failure ? 'failed' : this.runner.status();
    try {
      active.save([], () => stranded.forEach((run) => services.store.runs.save(run)));
    } catch (error) {
      // The workspace still shows it as under way, which reads as interrupted once nobody drives it.
      experiment.failure ??= toFailure(error);
      experiment.status = 'failed';
    }
  }
}
