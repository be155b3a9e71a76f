// Training on a stream that may never end, and whose rows are not kept.
import { CancelledError, type Failure, InputError, toFailure } from '../../../app/core/errors.ts';
import { finishSteps, relay } from '../../../app/core/steps.ts';
import type { DataDescription, ReadOptions } from '../../../app/data/dataset.ts';
import { type Encoding, growEncoding, growthNotes, trainingColumnsOf } from '../../../app/data/encoding.ts';
import { ALL_ROWS, filteredChunks, storedInMemory } from '../../../app/data/order.ts';
import { withOwnEngines } from '../../../app/engine/engine.ts';
import { completeChoice, describeLearner } from '../../../app/learners/choice.ts';
import { predictorBytes } from '../../../app/models/predictor-bytes.ts';
import type { ComparisonConfig } from '../../../app/studies/config.ts';
import type { Preflight } from '../../../app/studies/experiment.ts';
import { goOn, reportOf, standingOf, takesLots } from '../../../app/studies/lots/going-on.ts';
import type { LotResult } from '../../../app/studies/lots/judging.ts';
import { type Preparation, prepare } from '../../../app/studies/preflight.ts';
import { ProgressiveRun, type RunContext } from '../../../app/studies/progressive.ts';
import { allRows, type Rows } from '../../../app/studies/rows.ts';
import { chooseRule } from '../../../app/studies/splits/choose.ts';
import { ROW_BY_ROW } from '../../../app/studies/splits/rule.ts';
import { streamOf } from '../../../app/studies/stream.ts';
import type { PipeOrigin } from '../../origins.ts';
import { VERSION } from '../../version.ts';
import { Checkpoints, type RunOutcome, type TrainReport } from '../checkpoints.ts';
import type { Context } from '../context.ts';
import { windowsOf } from '../pipe-windows.ts';
import type { RowProgress } from '../protocol.ts';
import { openRoundLog } from '../round-log-file.ts';
import { openOrigin } from '../sources.ts';
import { readModel, writeModel } from '../stored-models.ts';
import { lotProgress } from './lot.ts';

export interface PipeRequest {
  origin: PipeOrigin;
  options: ReadOptions;
  config: ComparisonConfig;
  /** Where to log every round. */
  log?: string;
}

/** What the rows so far have shown. It comes with every checkpoint, since a kill may leave nothing later. */
export interface PipeState extends Preparation {
  description: DataDescription;
}

export type PipeReport = RowProgress | (TrainReport & { state: PipeState });

/** A run with the windows that it has learned. */
interface Learning {
  preflight: Preflight;
  /** As the first window left it. */
  firstEncoding: Encoding;
  run: ProgressiveRun;
  windows: number;
  /** Of a fitted model, which takes each window as a lot. */
  lots: LotResult[];
}

/**
 * A pause ends the stream, and what has been read is still learned; a cancel stops the learning too. Either way, and
 * after bad input, the model is kept, since the rows cannot be read again.
 */
export async function trainOnPipe(
  input: PipeRequest & { modelBlob: number | null; memoryLimit: number },
  context: Context<PipeReport>,
): Promise<{ state: PipeState; outcome: RunOutcome }> {
  const { config, origin, memoryLimit } = input;
  const saved = input.modelBlob === null ? undefined : await readModel(context.store, input.modelBlob);
  const earlierExamples = saved?.history.examples ?? 0;
  const registry = await context.registryFor(config.learners, null);
  const runContext: RunContext = { registry, memoryLimit, stream: config, recordsTime: true };
  const log =
    input.log === undefined ? undefined : openRoundLog(input.log, describeLearner(config.learners[0]).title);
  const like = saved && trainingColumnsOf(saved.predictor.encoding);
  const reading = await openOrigin(origin, input.options, { like }, context);
  const isByLots = saved !== undefined && !log && takesLots(saved, config);
  let learning: Learning | undefined;

  function stateOf({ preflight, firstEncoding, run }: Learning): PipeState {
    const { encoding, examples } = run;
    const description = reading.describe();
    const notes = [...description.warnings, ...preflight.warnings, ...growthNotes(firstEncoding, encoding)];
    const now = { classes: encoding.classes, trainingRows: examples - earlierExamples, head: run.head.head };
    return { description, encoding, preflight: { ...preflight, ...now, warnings: [...new Set(notes)] } };
  }

  const checkpoints = new Checkpoints({
    store: context.store,
    wantsSnapshot: () => false,
    report: (report) => learning && context.report({ ...report, state: stateOf(learning) }),
  });

  function checkCancel(): void {
    if (context.stopReason === 'cancel') throw new CancelledError();
  }

  function start(training: Rows, onRound?: RunContext['onRound']): Learning {
    const rows = { training, test: null };
    const { preflight, encoding } = prepare(config, rows, registry, saved?.predictor);
    if (saved && !isByLots) preflight.standing = finishSteps(standingOf(saved, rows));
    const settings = {
      ...preflight,
      learner: completeChoice(config.learners[0], registry),
      seed: config.seed,
    };
    const run = ProgressiveRun.start(settings, encoding, { ...runContext, onRound }, saved);
    return { preflight, firstEncoding: encoding, run, windows: 0, lots: [] };
  }

  function* learn(own: Learning, training: Rows): Generator<void> {
    const { run } = own;
    const earlier = isByLots ? run.predictor() : undefined;
    run.origins.begin(origin.name, VERSION, earlier ? run.examples : earlierExamples);
    const chunks = filteredChunks(training.data, ALL_ROWS);
    // The preflight has taken the first rows in, and they must not join the summaries twice.
    if (own.windows + own.lots.length > 0) {
      const vectors = () => run.trainer.hypothesis().vectors;
      run.adopt(growEncoding(run.encoding, training.data.description, chunks, vectors));
    }
    if (earlier) {
      const before = own.lots.length ? earlier : (saved?.predictor ?? earlier);
      const steps = goOn(run.toModel(), before, { training, test: null }, config, runContext);
      const lot = yield* relay(steps, () => undefined);
      own.run = ProgressiveRun.resume(lot.model, runContext);
      own.lots = [...own.lots, lot].map((each) => ({ ...each, model: lot.model }));
      return;
    }
    run.splitter = training.splitter;
    for (const batch of streamOf(training, run.encoding, config, own.windows++)) yield* run.learn(batch);
  }

  /** Lets a copy of the run learn the rows, so that the run itself does not depend on how they trickled in. */
  function* learnOnCopy(training: Rows) {
    const copy = learning
      ? { ...learning, run: ProgressiveRun.resume(learning.run.toModel(), runContext) }
      : start(training);
    yield* learn(copy, training);
    return { progress: copy.run.progress(0), model: copy.run.toModel(), state: stateOf(copy) };
  }

  async function saveProvisionally(training: Rows): Promise<void> {
    const began = performance.now();
    try {
      const steps = withOwnEngines(learnOnCopy(training));
      let step = steps.next();
      for (; !step.done; step = steps.next()) checkCancel();
      const { model, ...report } = step.value;
      context.report({ ...report, checkpoint: (await writeModel(context.store, model)).blobId });
    } catch (error) {
      // The rows so far may hold a single class. A real fault comes again when the run itself meets it.
      if (!(error instanceof InputError)) throw error;
    }
    checkpoints.postpone(began);
  }

  let failure: Failure | undefined;
  /** Notes bad input or a cancel, so that the model is still saved. It throws again if there is nothing to save. */
  function noteFailure(error: unknown): void {
    const hasLearned = (learning?.run.examples ?? 0) > earlierExamples;
    if (!hasLearned || !(error instanceof InputError || error instanceof CancelledError)) throw error;
    failure ??= toFailure(error);
  }

  const follow = ({ run }: Learning, steps: Iterator<void>) =>
    checkpoints.follow(run, steps, () => run.progress(0), checkCancel);
  try {
    for await (const { window, isProvisional } of windowsOf(reading, checkpoints, context)) {
      const data = storedInMemory(reading.describe(), window);
      // The first window decides how all are split.
      const training = allRows(
        data,
        learning?.preflight.split ?? (window.length ? chooseRule(data, config) : ROW_BY_ROW),
      );
      if (isProvisional) await saveProvisionally(training);
      else if (window.length)
        await follow((learning ??= start(training, log?.onRound)), learn(learning, training));
      if (learning) await log?.flush();
    }
  } catch (error) {
    noteFailure(error);
  }
  if (!learning) throw new CancelledError();
  const { run } = learning;
  await follow(learning, run.finish()).catch(noteFailure);
  const lot = learning.lots.at(-1);
  const model = await writeModel(context.store, lot?.model ?? run.toModel());
  const { standing } = learning.preflight;
  const progress = lot
    ? lotProgress({ ...lot, warnings: learning.lots.flatMap(({ warnings }) => warnings) })
    : {
        ...run.progress(1),
        predictorBytes: predictorBytes(run.predictor()),
        lot: saved && reportOf(standing, run.progress(1)),
      };
  await log?.close();
  return {
    state: stateOf(learning),
    outcome: { status: failure ? 'failed' : 'finished', progress, failure, model },
  };
}
