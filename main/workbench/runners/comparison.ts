import { CancelledError, toFailure } from '../../../app/core/errors.ts';
import { mean } from '../../../app/core/statistics.ts';
import type { SavedHypothesis } from '../../../app/models/saved-hypothesis.ts';
import type { Comparison, Run, Status } from '../../../app/studies/experiment.ts';
import type { Job } from '../../workers/pool.ts';
import type { RunOutcome, TrainReport } from '../../workers/supervisor.ts';
import { ActiveExperiment } from './active-experiment.ts';
import { recordCheckpoint, recordModel } from './record-run.ts';
import type { Runner } from './runner.ts';
import { tune, TUNING_SHARE } from './tuning.ts';

/** The queued runs of a comparison, each on a worker. A run that fails takes no other with it. */
export class ComparisonRunner implements Runner {
  private readonly active: ActiveExperiment<Comparison>;
  private readonly jobs = new Map<number, Job>();
  private readonly watchers = new Map<number, PromiseWithResolvers<SavedHypothesis | null>>();

  constructor(active: ActiveExperiment<Comparison>) {
    this.active = active;
  }

  async run(): Promise<void> {
    if (this.active.experiment.config.tune) await tune(this.active);
    const queued = this.active.experiment.runs.filter((run) => run.status === 'queued');
    await this.active.together(queued.map((run) => this.train(run)));
  }

  status(): Status {
    const { experiment, halt } = this.active;
    const has = (status: Status) => experiment.runs.some((run) => run.status === status);
    if (halt && has(halt)) return halt;
    if (has('finished')) return 'finished';
    return has('failed') ? 'failed' : 'cancelled';
  }

  cancelRun(runId: number): boolean {
    this.jobs.get(runId)?.stop('cancel');
    return this.jobs.has(runId);
  }

  async snapshot(run: Run): Promise<SavedHypothesis | null> {
    const job = this.jobs.get(run.id);
    if (!job || run.status !== 'running') return null;
    const watcher = this.watchers.get(run.id) ?? Promise.withResolvers();
    this.watchers.set(run.id, watcher);
    job.requestSnapshot();
    return watcher.promise;
  }

  private async train(run: Run): Promise<void> {
    const { services, experiment } = this.active;
    const input = {
      experimentId: experiment.id,
      learner: run.learner,
      kernel: run.kernel,
      repeat: run.repeat,
      fold: run.fold,
      checkpoint: services.store.runs.checkpointOf(run.id),
      memoryLimit: services.memoryLimit(),
      keepModel: services.keepModels,
    };
    const job = this.active.launch('train', input, {
      lane: experiment.config.slowMotion ? 'paced' : 'training',
      onStart: () => this.publish(Object.assign(run, { status: 'running' })),
      onReport: (report) => this.receive(run, report),
    });
    this.jobs.set(run.id, job);
    const outcome = await job.result.catch((error: unknown): RunOutcome => {
      if (!(error instanceof CancelledError))
        return { status: 'failed', progress: run, failure: toFailure(error) };
      return {
        status: this.active.halt && this.active.halt !== 'cancelled' ? 'paused' : 'cancelled',
        progress: run,
      };
    });
    this.jobs.delete(run.id);
    try {
      this.record(run, outcome);
    } finally {
      this.answer(run, null);
    }
  }

  private receive(run: Run, report: TrainReport): void {
    if ('snapshot' in report) return this.answer(run, report.snapshot);
    const { store, tidy } = this.active.services;
    this.publish(Object.assign(run, report.progress));
    const { checkpoint } = report;
    if (checkpoint === undefined) return;
    try {
      this.active.save([], () => recordCheckpoint(store, run, checkpoint));
      tidy();
    } catch {
      // The earlier checkpoint still stands. If the disk stays full, the run's own next write fails and says so.
    }
  }

  private record(run: Run, { status, progress, failure, test, model }: RunOutcome): void {
    const { experiment, halt, services } = this.active;
    const ended = status === 'paused' ? (halt ?? status) : status;
    let next: Run = { ...run, ...progress, status: ended, failure: failure ?? null, test: test ?? null };
    this.active.save(status === 'finished' && model ? ['models'] : [], () => {
      if (status === 'finished' || status === 'cancelled')
        next = recordModel(services.store, experiment, next, model);
      else if (model) recordCheckpoint(services.store, next, model.blobId);
      // A failed run keeps its last checkpoint, to go on from once the cause is mended.
      else services.store.runs.save(next);
    });
    this.publish(Object.assign(run, next));
  }

  private answer(run: Run, snapshot: SavedHypothesis | null): void {
    this.watchers.get(run.id)?.resolve(snapshot);
    this.watchers.delete(run.id);
  }

  private publish(run: Run): void {
    const { experiment, services } = this.active;
    const isOver = ({ status }: Run) => status === 'failed' || status === 'cancelled';
    const tuningShare = experiment.config.tune ? TUNING_SHARE : 0;
    const trained = mean(experiment.runs.map((each) => (isOver(each) ? 1 : each.fraction)));
    experiment.fraction = tuningShare + (1 - tuningShare) * trained;
    services.emit({
      type: 'run',
      experimentId: experiment.id,
      fraction: experiment.fraction,
      run: { ...run },
    });
  }
}
