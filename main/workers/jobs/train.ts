import { CancelledError, type Failure, toFailure } from '../../../app/core/errors.ts';
import { scoreOn } from '../../../app/models/evaluation.ts';
import { type SavedHypothesis, saveHypothesis } from '../../../app/models/saved-hypothesis.ts';
import type { Origin } from '../../../app/models/views.ts';
import type { RunProgress, TestScore } from '../../../app/studies/experiment.ts';
import { batchesOf, seedOf, shuffleSeedOf } from '../../../app/studies/material.ts';
import { OnlineRun, type RunRecipe } from '../../../app/studies/run.ts';
import type { WrittenModel } from '../../store/models.ts';
import type { Checkpoint } from '../../store/runs.ts';
import type { Context } from '../context.ts';
import { originsAfter, readModel, writeModel } from '../stored-models.ts';
import { materialOf } from './survey.ts';

const CHECKPOINT_INTERVAL_MS = 1000;
/** Training gets this many times as long as the last checkpoint took, so that large models are saved less often. */
const WORK_PER_CHECKPOINT = 30;
const SLOW_MOTION_MS = 6000;
const SLOW_MOTION_STEP_MS = 50;

export interface TrainInput extends Pick<RunRecipe, 'learner' | 'kernel'> {
  experimentId: number;
  repeat: number;
  checkpoint: Checkpoint;
  memoryLimit: number;
  keepModel: boolean;
}

export type Snapshot = SavedHypothesis;

export type TrainReport = { progress: RunProgress; checkpoint?: number } | { snapshot: Snapshot };

export interface RunOutcome {
  status: 'finished' | 'paused' | 'cancelled' | 'failed';
  progress: RunProgress;
  failure?: Failure;
  test?: TestScore;
  /** The finished model, or a paused run's checkpoint. */
  model?: WrittenModel;
}

export async function train(input: TrainInput, context: Context<TrainReport>): Promise<RunOutcome> {
  const { store } = context;
  const { config, survey, datasetName } = store.experiments.get(input.experimentId);
  const encoding = store.experiments.encodingOf(input.experimentId);
  const { blobId, earlierExamples } = input.checkpoint;
  const saved = blobId === null ? undefined : await readModel(store, blobId);
  const origins: Origin[] = saved?.origins ?? [];
  const run = saved
    ? OnlineRun.resume(saved, input.memoryLimit)
    : new OnlineRun({ ...input, seed: seedOf(config, input.repeat) }, encoding, input.memoryLimit);
  run.widen(encoding);

  const rowsDone = () => run.trainer.examples - earlierExamples;
  const progress = () => run.progress(rowsDone() / survey.trainingRows);
  const save = () =>
    writeModel(store, run.toModel(originsAfter(origins, earlierExamples, datasetName, run.trainer.examples)));
  let checkpointDue = store.db.workspace.durable ? performance.now() + CHECKPOINT_INTERVAL_MS : Infinity;

  async function follow(steps: Iterator<void>): Promise<void> {
    while (!steps.next().done) {
      context.tick(() => ({ progress: progress() }));
      if (context.wantsSnapshot()) {
        context.report({ snapshot: saveHypothesis(run.trainer.hypothesis()) });
      }
      const start = performance.now();
      if (start < checkpointDue) continue;
      context.report({ checkpoint: (await save()).blobId, progress: progress() });
      checkpointDue =
        performance.now() +
        Math.max(CHECKPOINT_INTERVAL_MS, WORK_PER_CHECKPOINT * (performance.now() - start));
    }
  }

  try {
    const { training, test } = materialOf(config, context);
    const millisecondsPerRow =
      config.slowMotion && run.trainer.mistakes !== null ? SLOW_MOTION_MS / survey.trainingRows : 0;
    const startedAt = performance.now() - rowsDone() * millisecondsPerRow;
    for (const batch of batchesOf(training, encoding, shuffleSeedOf(config, input.repeat), rowsDone())) {
      const step = millisecondsPerRow ? Math.ceil(SLOW_MOTION_STEP_MS / millisecondsPerRow) : batch.length;
      for (let first = 0; first < batch.length; first += step) {
        await follow(run.learn(batch.slice(first, first + step)));
        if (millisecondsPerRow)
          context.sleep(startedAt + rowsDone() * millisecondsPerRow - performance.now());
      }
    }
    await follow(run.finish());
    const trained = { kernel: input.kernel, hypothesis: run.trainer.hypothesis() };
    const score = test ? context.complete(scoreOn(trained, batchesOf(test, encoding))) : undefined;
    const model = input.keepModel ? await save() : undefined;
    return { status: 'finished', progress: { ...progress(), fraction: 1 }, test: score, model };
  } catch (error) {
    if (!(error instanceof CancelledError))
      return { status: 'failed', progress: progress(), failure: toFailure(error) };
    if (context.stopReason === 'cancel') return { status: 'cancelled', progress: progress() };
    return { status: 'paused', progress: progress(), model: await save() };
  }
}
