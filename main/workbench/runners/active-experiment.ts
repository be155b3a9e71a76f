import { CancelledError, toFailure } from '../../../app/core/errors.ts';
import { mean } from '../../../app/core/statistics.ts';
import { type Experiment, isActive } from '../../../app/studies/experiment.ts';
import type { JobInput, JobName } from '../../workers/job-types.ts';
import type { Job, JobOptions } from '../../workers/pool.ts';
import type { List, Services } from '../services.ts';
import type { Runner } from './runner.ts';

export type Halt = 'paused' | 'interrupted' | 'cancelled';

const ANNOUNCE_INTERVAL_MS = 150;

/** An experiment that this process is working on, from its start or resumption until it ends or is halted. */
export class ActiveExperiment<Own extends Experiment = Experiment> {
  readonly services: Services;
  /** As it stands now. The stored one catches up at each `save`. */
  readonly experiment: Own;
  readonly runner: Runner;
  /** It never rejects, since a failure is recorded in the experiment. */
  readonly done: Promise<void>;
  halt: Halt | null = null;
  private readonly jobs = new Set<Job>();
  /** The jobs that have a worker, since when there have been any, and the milliseconds before that. */
  private readonly clock = { jobs: 0, since: 0, earlier: 0 };
  private announcement: NodeJS.Timeout | undefined;

  constructor(services: Services, experiment: Own, runnerOf: (active: ActiveExperiment<Own>) => Runner) {
    this.services = services;
    this.experiment = experiment;
    this.runner = runnerOf(this);
    this.done = this.runToEnd();
  }

  /** For how long any of its jobs has been at work. Jobs side by side count once, and waiting for a worker not at all. */
  get busySeconds(): number {
    const { jobs, since, earlier } = this.clock;
    return (earlier + (jobs ? performance.now() - since : 0)) / 1000;
  }

  launch<Name extends JobName>(name: Name, input: JobInput<Name>, options: JobOptions<Name> = {}) {
    if (this.halt) throw new CancelledError();
    const { clock } = this;
    let hasStarted = false;
    const onStart = () => {
      hasStarted = true;
      if (clock.jobs++ === 0) clock.since = performance.now();
      options.onStart?.();
    };
    const job = this.services.pool.run(name, input, { lane: 'training', ...options, onStart });
    this.jobs.add(job);
    const onEnd = () => {
      this.jobs.delete(job);
      if (hasStarted && --clock.jobs === 0) clock.earlier += performance.now() - clock.since;
    };
    return { ...job, result: job.result.finally(onEnd) };
  }

  stop(halt: Halt): void {
    if (this.halt !== 'cancelled') this.halt = halt;
    for (const job of this.jobs) job.stop(this.halt === 'cancelled' ? 'cancel' : 'pause');
  }

  /** Waits for all of the work, which the first failure stops. */
  async together<Result>(work: Promise<Result>[]): Promise<Result[]> {
    try {
      return await Promise.all(work);
    } catch (error) {
      if (!this.halt) for (const job of this.jobs) job.stop('cancel');
      await Promise.allSettled(work);
      throw error;
    }
  }

  /** Stores the experiment's progress, with whatever else must change along with it. */
  save(lists: List[] = [], write?: () => void): void {
    this.services.change(lists, () => {
      write?.();
      this.services.store.experiments.saveProgress(this.experiment);
    });
  }

  /** Shows work in equal parts, done to these fractions, on that share of the progress bar. Gives what moves one part on. */
  track(fractions: number[], share = 1): (part: number, fraction: number) => void {
    return (part, fraction) => {
      fractions[part] = fraction;
      this.experiment.fraction = share * mean(fractions);
      this.announce();
    };
  }

  /** Tells the window to look again, a few times a second at most. */
  announce(): void {
    this.announcement ??= setTimeout(() => {
      this.announcement = undefined;
      this.services.emit({ type: 'experiment', id: this.experiment.id });
    }, ANNOUNCE_INTERVAL_MS).unref();
  }

  private async runToEnd(): Promise<void> {
    const { experiment, services, runner } = this;
    try {
      await runner.run();
    } catch (error) {
      if (!(error instanceof CancelledError)) experiment.failure = toFailure(error);
    }
    const stranded = experiment.runs.filter((run) => isActive(run.status));
    for (const run of stranded) run.status = this.halt ?? 'interrupted';
    experiment.status = experiment.failure ? 'failed' : runner.status();
    try {
      this.save([], () => stranded.forEach((run) => services.store.runs.save(run)));
    } catch (error) {
      // The workspace still shows it as under way, which reads as interrupted once nobody works on it.
      experiment.failure ??= toFailure(error);
      experiment.status = 'failed';
    }
  }
}
