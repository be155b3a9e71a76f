import { CancelledError } from '../../../app/core/errors.ts';
import type { Experiment } from '../../../app/studies/experiment.ts';
import type { Job, JobOptions } from '../../workers/pool.ts';
import type { JobInput, JobName } from '../../workers/protocol.ts';
import type { List, Services } from '../services.ts';

export type Halt = 'paused' | 'interrupted' | 'cancelled';

const ANNOUNCE_INTERVAL_MS = 150;

/** One spell of work on an experiment, from its start or resumption until it ends or is halted. */
export class Shift {
  readonly services: Services;
  /** Ahead of the stored one. */
  readonly experiment: Experiment;
  halt: Halt | null = null;
  private readonly jobs = new Set<Job>();
  private announcement: NodeJS.Timeout | undefined;

  constructor(services: Services, experiment: Experiment) {
    this.services = services;
    this.experiment = experiment;
  }

  launch<Name extends JobName>(name: Name, input: JobInput<Name>, options: JobOptions<Name> = {}) {
    if (this.halt) throw new CancelledError();
    const lane = name === 'train' && this.experiment.config.slowMotion ? 'paced' : 'training';
    const job = this.services.pool.run(name, input, { ...options, lane });
    this.jobs.add(job);
    return { ...job, result: job.result.finally(() => this.jobs.delete(job)) };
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

  /** Tells the window to look again, a few times a second at most. */
  announce(): void {
    this.announcement ??= setTimeout(() => {
      this.announcement = undefined;
      this.services.emit({ type: 'experiment', id: this.experiment.id });
    }, ANNOUNCE_INTERVAL_MS).unref();
  }
}
