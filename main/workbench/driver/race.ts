import { CancelledError, toFailure } from '../../../app/core/errors.ts';
import { summariseRuns } from '../../../app/studies/comparison.ts';
import type { Experiment, Run } from '../../../app/studies/experiment.ts';
import { mean } from '../../../app/core/statistics.ts';
import type { RunOutcome, Snapshot, TrainReport } from '../../workers/jobs/train.ts';
import type { Job } from '../../workers/pool.ts';
import type { Shift } from './shift.ts';
import { TUNING_SHARE } from './tune.ts';

export function modelName({ runs, datasetName, config, continues }: Experiment, run: Run): string {
  if (continues) return `${continues} + ${datasetName}`;
  const [title] = summariseRuns(runs.filter(({ repeat }) => repeat === 0))
    .filter(({ variant }) => variant === run.variant)
    .map((result) => result.title);
  return `${title} on ${datasetName}${config.repeats > 1 ? `, repeat ${run.repeat + 1}` : ''}`;
}

/** The queued runs of a comparison, each on a worker. A run that fails takes no other with it. */
export class Race {
  private readonly shift: Shift;
  private readonly jobs = new Map<number, Job>();
  private readonly watchers = new Map<number, PromiseWithResolvers<Snapshot | null>>();

  constructor(shift: Shift) {
    this.shift = shift;
  }

  async run(): Promise<void> {
    const queued = this.shift.experiment.runs.filter((run) => run.status === 'queued');
    await this.shift.together(queued.map((run) => this.train(run)));
  }

  /** False if the run has no job, queued or at work. */
  cancel(runId: number): boolean {
    this.jobs.get(runId)?.stop('cancel');
    return this.jobs.has(runId);
  }

  /** The hypothesis of a run that is under way; null if it is not, or ends first. */
  async snapshot(run: Run): Promise<Snapshot | null> {
    const job = this.jobs.get(run.id);
    if (!job || run.status !== 'running') return null;
    const watcher = this.watchers.get(run.id) ?? Promise.withResolvers();
    this.watchers.set(run.id, watcher);
    job.requestSnapshot();
    return watcher.promise;
  }

  private async train(run: Run): Promise<void> {
    const { services, experiment } = this.shift;
    const input = {
      experimentId: experiment.id,
      learner: run.learner,
      kernel: run.kernel,
      repeat: run.repeat,
      checkpoint: services.store.runs.checkpointOf(run.id),
      memoryLimit: services.memoryLimit(),
      keepModel: services.keepModels,
    };
    const job = this.shift.launch('train', input, {
      onStart: () => this.publish(Object.assign(run, { status: 'running' })),
      onReport: (report) => this.receive(run, report),
    });
    this.jobs.set(run.id, job);
    const outcome = await job.result.catch((error: unknown): RunOutcome => {
      if (!(error instanceof CancelledError))
        return { status: 'failed', progress: run, failure: toFailure(error) };
      return {
        status: this.shift.halt && this.shift.halt !== 'cancelled' ? 'paused' : 'cancelled',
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
    const { store, tidy } = this.shift.services;
    this.publish(Object.assign(run, report.progress));
    const { checkpoint } = report;
    if (checkpoint === undefined) return;
    try {
      this.shift.save([], () => {
        store.runs.save(run);
        store.runs.setCheckpoint(run.id, checkpoint);
      });
      tidy();
    } catch {
      // The earlier checkpoint still stands. If the disk stays full, the run's own next write fails and says so.
    }
  }

  private record(run: Run, { status, progress, failure, test, model }: RunOutcome): void {
    const { experiment, halt, services } = this.shift;
    const { runs, models } = services.store;
    const ended = status === 'paused' ? (halt ?? status) : status;
    const next: Run = { ...run, ...progress, status: ended, failure: failure ?? null, test: test ?? null };
    const hasModel = status === 'finished' && model;
    this.shift.save(hasModel ? ['models'] : [], () => {
      runs.save(next);
      if (hasModel) next.modelId = models.add(modelName(experiment, run), run.id, model);
      // A failed run keeps its checkpoint, to go on from once the cause is mended.
      if (status === 'finished' || status === 'cancelled') runs.setCheckpoint(run.id, null);
      else if (model) runs.setCheckpoint(run.id, model.blobId);
    });
    this.publish(Object.assign(run, next));
  }

  private answer(run: Run, snapshot: Snapshot | null): void {
    this.watchers.get(run.id)?.resolve(snapshot);
    this.watchers.delete(run.id);
  }

  private publish(run: Run): void {
    const { experiment, services } = this.shift;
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
