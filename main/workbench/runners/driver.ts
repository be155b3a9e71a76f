import { CancelledError, toFailure } from '../../../app/core/errors.ts';
import { type Experiment, type ExperimentOf, isActive, type Kind } from '../../../app/studies/experiment.ts';
import type { Services } from '../services.ts';
import { ActiveExperiment } from './active-experiment.ts';
import { benchmarkRunner } from './benchmark.ts';
import { ComparisonRunner } from './comparison.ts';
import { FitRunner } from './fit.ts';
import { incrementalRunner } from './incremental.ts';
import type { Conductor, Runner } from './runner.ts';

const RUNNERS: {
  [Own in Kind]: (active: ActiveExperiment<ExperimentOf<Own>>, conductor: Conductor) => Runner;
} = {
  comparison: (active) => new ComparisonRunner(active),
  benchmark: benchmarkRunner,
  incremental: incrementalRunner,
  fit: (active) => new FitRunner(active),
};

/** Takes an experiment of any kind from where it stands to its end. */
export class Driver {
  readonly active: ActiveExperiment;
  readonly runner: Runner;
  /** Never fails: a failure is the experiment's. */
  readonly done: Promise<void>;

  constructor(services: Services, experiment: Experiment, conductor: Conductor) {
    this.active = new ActiveExperiment(services, experiment);
    this.runner = (RUNNERS[experiment.kind] as (active: ActiveExperiment, conductor: Conductor) => Runner)(
      this.active,
      conductor,
    );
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
