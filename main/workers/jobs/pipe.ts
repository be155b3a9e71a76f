// Training on a stream that may never end, and whose rows are not kept.
import type { Chunk, DataDescription, ReadOptions } from '../../../app/data/dataset.ts';
import { trainingColumnsOf, withNewClasses } from '../../../app/data/encoding.ts';
import { ALL_ROWS, storedInMemory, WindowCollector } from '../../../app/data/order.ts';
import type { Reading } from '../../../app/data/read.ts';
import { CancelledError, type Failure, InputError, toFailure } from '../../../app/core/errors.ts';
import { completeChoice } from '../../../app/learners/choice.ts';
import type { Config } from '../../../app/studies/config.ts';
import { batchesOf, type Rows, shuffleSeedOf } from '../../../app/studies/material.ts';
import { OnlineRun } from '../../../app/studies/run.ts';
import { prepare, type Preparation } from '../../../app/studies/survey.ts';
import type { Context } from '../context.ts';
import type { RowProgress } from '../protocol.ts';
import { openOrigin, type PipeOrigin } from '../sources.ts';
import { originsAfter, readModel, writeModel } from '../stored-models.ts';
import type { RunOutcome } from './train.ts';

export interface PipeInput {
  origin: PipeOrigin;
  options: ReadOptions;
  config: Config;
  modelBlob: number | null;
  memoryLimit: number;
}

export interface PipeOutcome extends Preparation {
  description: DataDescription;
  outcome: RunOutcome;
}

/** The pipe's rows, window by window. After a fault in it, the rows before the fault still come. */
async function* windowsOf({ chunks }: Reading, context: Context<RowProgress>): AsyncGenerator<Chunk[]> {
  const collector = new WindowCollector();
  let rows = 0;
  let fault: unknown;
  try {
    for await (const chunk of chunks) {
      rows += chunk.labels.length;
      context.reportSometimes(() => ({ rows, fraction: null }));
      const window = collector.add(chunk);
      if (window) yield window;
    }
  } catch (error) {
    // Ctrl-C also ends the program that writes, perhaps in the middle of a line.
    if (!context.stopReason) fault = error;
  }
  const rest = collector.rest();
  if (rest.length) yield rest;
  if (fault) throw fault;
}

/**
 * A pause ends the stream, and what has been read is still learned; a cancel stops the learning too. Either way, and
 * after bad input, the model is kept, since the rows cannot be read again.
 */
export async function trainOnPipe(input: PipeInput, context: Context<RowProgress>): Promise<PipeOutcome> {
  const { config, origin, memoryLimit } = input;
  const saved = input.modelBlob === null ? undefined : await readModel(context.store, input.modelBlob);
  const earlierExamples = saved?.examples ?? 0;
  const reading = await openOrigin(
    origin,
    input.options,
    { like: saved && trainingColumnsOf(saved.encoding) },
    context,
  );

  function start(training: Rows): Preparation & { run: OnlineRun } {
    const { survey, encoding } = prepare(config, { training, test: null }, saved?.encoding);
    const recipe = { learner: completeChoice(config.learners[0]), kernel: survey.kernel, seed: config.seed };
    const run = saved ? OnlineRun.resume(saved, memoryLimit) : new OnlineRun(recipe, encoding, memoryLimit);
    return { survey, encoding, run };
  }

  function drain(steps: Iterator<void>): void {
    while (!steps.next().done) if (context.stopReason === 'cancel') throw new CancelledError();
  }

  let started: ReturnType<typeof start> | undefined;
  let failure: Failure | undefined;
  /** Keeps the first failure that still leaves a model. */
  function survive(error: unknown): void {
    const hasLearned = (started?.run.trainer.examples ?? 0) > earlierExamples;
    if (!hasLearned || !(error instanceof InputError || error instanceof CancelledError)) throw error;
    failure ??= toFailure(error);
  }

  try {
    let windows = 0;
    for await (const window of windowsOf(reading, context)) {
      const training = { data: storedInMemory(reading.describe(), window), include: ALL_ROWS };
      started ??= start(training);
      started.encoding = withNewClasses(started.encoding, training.data.description);
      started.run.widen(started.encoding);
      for (const batch of batchesOf(training, started.encoding, shuffleSeedOf(config, windows++))) {
        drain(started.run.learn(batch));
      }
    }
  } catch (error) {
    survive(error);
  }
  if (!started) throw new CancelledError();
  const { run, survey, encoding } = started;
  try {
    drain(run.finish());
  } catch (error) {
    survive(error);
  }

  const origins = originsAfter(saved?.origins ?? [], earlierExamples, origin.name, run.trainer.examples);
  const model = await writeModel(context.store, run.toModel(origins));
  return {
    survey: { ...survey, classes: encoding.classes, trainingRows: run.trainer.examples - earlierExamples },
    encoding,
    description: reading.describe(),
    outcome: { status: failure ? 'failed' : 'finished', progress: run.progress(1), failure, model },
  };
}
