// Training on a stream that may never end, and whose rows are not kept.
import type { Chunk, DataDescription, ReadOptions } from '../../../app/data/dataset.ts';
import { layoutOf, withNewClasses } from '../../../app/data/encoding.ts';
import { ALL_ROWS, storedInMemory, WindowCollector } from '../../../app/data/order.ts';
import type { Reading } from '../../../app/data/read.ts';
import { OutOfMemoryError } from '../../../app/engine/engine.ts';
import { CancelledError, type Failure, toFailure } from '../../../app/errors.ts';
import { completeChoice } from '../../../app/learners/choice.ts';
import type { Config } from '../../../app/studies/config.ts';
import { batchesOf, shuffleSeedOf } from '../../../app/studies/material.ts';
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

/** Gives up waiting for the pipe once the job is told to stop. */
function untilStopped(context: Context<RowProgress>) {
  let giveUp: (() => void) | undefined;
  void context.stopped().then(() => giveUp?.());
  return <Value>(pending: Promise<Value>) =>
    new Promise<Value | undefined>((resolve, reject) => {
      giveUp = () => resolve(undefined);
      if (context.stopReason) giveUp();
      pending.then(resolve, reject);
    });
}

/** A pause ends the stream: what has been read is learned, and the model is finished. */
export async function trainOnPipe(input: PipeInput, context: Context<RowProgress>): Promise<PipeOutcome> {
  const { config, origin, memoryLimit } = input;
  const saved = input.modelBlob === null ? undefined : await readModel(context.store, input.modelBlob);
  const waitFor = untilStopped(context);
  const reading = await waitFor(
    openOrigin(origin, input.options, { like: saved && layoutOf(saved.encoding) }),
  );
  if (!reading) throw new CancelledError();
  let readFailure: Failure | undefined;

  async function* windowsOf({ chunks }: Reading): AsyncGenerator<Chunk[]> {
    const collector = new WindowCollector();
    const iterator = chunks[Symbol.asyncIterator]();
    let rows = 0;
    try {
      for (let next; (next = await waitFor(iterator.next())) && !next.done;) {
        rows += next.value.labels.length;
        context.reportSometimes(() => ({ rows, fraction: null }));
        const window = collector.add(next.value);
        if (window) yield window;
      }
    } catch (error) {
      if (!rows) throw error;
      // Ctrl-C also ends the program that writes, perhaps in the middle of a line.
      if (!context.stopReason) readFailure = toFailure(error);
    }
    const rest = collector.rest();
    if (rest.length) yield rest;
  }

  const drain = (steps: Iterator<void>) => {
    while (!steps.next().done) if (context.stopReason === 'cancel') throw new CancelledError();
  };
  let started: (Preparation & { run: OnlineRun }) | undefined;
  let failure: Failure | undefined;
  let windows = 0;
  for await (const window of windowsOf(reading)) {
    const training = { data: storedInMemory(reading.describe(), window), include: ALL_ROWS };
    if (!started) {
      const { survey, encoding } = prepare(config, { training, test: null }, saved?.encoding);
      const recipe = {
        learner: completeChoice(config.learners[0]),
        kernel: survey.kernel,
        seed: config.seed,
      };
      const run = saved ? OnlineRun.resume(saved, memoryLimit) : new OnlineRun(recipe, encoding, memoryLimit);
      started = { survey, encoding, run };
    }
    started.encoding = withNewClasses(started.encoding, training.data.description);
    started.run.widen(started.encoding);
    try {
      for (const batch of batchesOf(training, started.encoding, shuffleSeedOf(config, windows++))) {
        drain(started.run.learn(batch));
      }
    } catch (error) {
      // A pipe cannot be read again, so a model that is merely too large is kept.
      if (!(error instanceof OutOfMemoryError)) throw error;
      failure = toFailure(error);
      break;
    }
  }
  if (!started) throw new CancelledError();
  const { run, survey, encoding } = started;
  if (!failure) drain(run.finish());

  const earlierExamples = saved?.examples ?? 0;
  const origins = originsAfter(saved?.origins ?? [], earlierExamples, origin.name, run.trainer.examples);
  const model = await writeModel(context.store, run.toModel(origins));
  failure ??= readFailure;
  return {
    survey: { ...survey, classes: encoding.classes, trainingRows: run.trainer.examples - earlierExamples },
    encoding,
    description: reading.describe(),
    outcome: { status: failure ? 'failed' : 'finished', progress: run.progress(1), failure, model },
  };
}
