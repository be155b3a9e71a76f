// Takes a run through its steps on a worker, and saves its checkpoints, whether it reads the workspace or a pipe.
import type { Failure } from '../../app/core/errors.ts';
import { type LabelledExample, withOrigin } from '../../app/core/example.ts';
import type { Model } from '../../app/models/model.ts';
import { type SavedHypothesis, saveHypothesis } from '../../app/models/saved-hypothesis.ts';
import type { Origin, TestScore } from '../../app/models/views.ts';
import type { RunProgress } from '../../app/studies/experiment.ts';
import type { ProgressiveRun } from '../../app/studies/progressive.ts';
import type { WrittenModel } from '../store/models.ts';
import type { Context } from './context.ts';
import { originsAfter, writeModel } from './stored-models.ts';

const CHECKPOINT_INTERVAL_MS = 1000;
/** Training gets this many times as long as the last checkpoint took, so that large models are saved less often. */
const WORK_PER_CHECKPOINT = 30;

export type TrainReport = { progress: RunProgress; checkpoint?: number } | { snapshot: SavedHypothesis };

export interface RunOutcome {
  status: 'finished' | 'paused' | 'cancelled' | 'failed';
  progress: RunProgress;
  failure?: Failure;
  test?: TestScore;
  /** The finished model, or a paused run's checkpoint. */
  model?: WrittenModel;
}

/** The examples that a model had seen before a run, and where they came from. */
export interface Past {
  examples: number;
  origins: Origin[];
}

type JobContext = Pick<Context<TrainReport>, 'store' | 'report' | 'wantsSnapshot'>;

export class Supervisor {
  private readonly context: JobContext;
  private readonly past: Past;
  private readonly dataName: string;
  /** The run's position among the model's origins. */
  private readonly origin: number;
  private checkpointDue: number;

  constructor(context: JobContext, past: Past, dataName: string) {
    this.context = context;
    this.past = past;
    this.dataName = dataName;
    this.origin = originsAfter(past.origins, past.examples, dataName, past.examples).length - 1;
    this.checkpointDue = context.store.db.workspace.durable
      ? performance.now() + CHECKPOINT_INTERVAL_MS
      : Infinity;
  }

  /** In milliseconds; Infinity in a workspace that will not outlast the process. */
  get untilCheckpoint(): number {
    return this.checkpointDue - performance.now();
  }

  /** `onStep` may throw to stop the run. */
  async follow(
    run: ProgressiveRun,
    steps: Iterator<void>,
    progress: () => RunProgress,
    onStep: () => void,
  ): Promise<void> {
    const { context } = this;
    while (!steps.next().done) {
      onStep();
      if (context.wantsSnapshot()) context.report({ snapshot: saveHypothesis(run.trainer.hypothesis()) });
      if (this.untilCheckpoint <= 0) await this.checkpoint(run, progress);
    }
  }

  private async checkpoint(run: ProgressiveRun, progress: () => RunProgress): Promise<void> {
    const began = performance.now();
    this.context.report({ checkpoint: (await this.save(run)).blobId, progress: progress() });
    this.postponeCheckpoint(began);
  }

  /** Sets when the next checkpoint is due. `began` is when the work on the last one began. */
  postponeCheckpoint(began: number): void {
    const now = performance.now();
    this.checkpointDue = now + Math.max(CHECKPOINT_INTERVAL_MS, WORK_PER_CHECKPOINT * (now - began));
  }

  /** Marks the rows with the file that they come from, so that their lines differ from those of earlier files. */
  marked(batch: LabelledExample[]): LabelledExample[] {
    return this.origin === 0 ? batch : batch.map((x) => withOrigin(x, this.origin));
  }

  modelOf(run: ProgressiveRun): Model {
    const { origins, examples } = this.past;
    return run.toModel(originsAfter(origins, examples, this.dataName, run.examples));
  }

  save(run: ProgressiveRun): Promise<WrittenModel> {
    return writeModel(this.context.store, this.modelOf(run));
  }
}
