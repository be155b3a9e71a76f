import type { LabelledExample } from '../../../app/core/example.ts';
import { definitionOf } from '../../../app/learners/choice.ts';
import { errorOf, findMetric } from '../../../app/metrics/registry.ts';
import { predictorBytes } from '../../../app/models/predictor-bytes.ts';
import { testWarnings } from '../../../app/models/testing.ts';
import { testOnRows } from '../../../app/studies/evaluate-rows.ts';
import { harmWarnings } from '../../../app/studies/lots/report.ts';
import { onlineWarnings } from '../../../app/studies/measure.ts';
import type { RunProgress, Split } from '../../../app/studies/experiment.ts';
import { explainLastHypothesis } from '../../../app/studies/last-hypothesis.ts';
import { ProgressiveRun } from '../../../app/studies/progressive.ts';
import { heldOutBatches, seedOf } from '../../../app/studies/rows.ts';
import { streamOf } from '../../../app/studies/stream.ts';
import { TestCurve } from '../../../app/studies/test-curve.ts';
import type { LearnerAndKernel } from '../../../app/studies/trainers/trainer.ts';
import type { Checkpoint } from '../../store/runs.ts';
import { VERSION } from '../../version.ts';
import { Checkpoints, type RunOutcome, stopped, type TrainReport } from '../checkpoints.ts';
import { Context } from '../context.ts';
import { readModel, writeModel } from '../stored-models.ts';
import { rowsOfRun } from '../stored-rows.ts';

export const SLOW_MOTION_MS = 6000;
const SLOW_MOTION_STEP_MS = 50;

export interface TrainInput extends LearnerAndKernel, Split {
  experimentId: number;
  checkpoint: Checkpoint;
  memoryLimit: number;
  keepModel: boolean;
}

/** Cuts the batches up, and waits between the pieces, so that all the rows take about `SLOW_MOTION_MS`. */
function* inSlowMotion(batches: Iterable<LabelledExample[]>, rows: number, context: Pick<Context, 'sleep'>) {
  const millisecondsPerRow = SLOW_MOTION_MS / rows;
  const step = Math.ceil(SLOW_MOTION_STEP_MS / millisecondsPerRow);
  let due = performance.now();
  for (const batch of batches) {
    for (let first = 0; first < batch.length; first += step) {
      const piece = batch.slice(first, first + step);
      yield piece;
      context.sleep((due += piece.length * millisecondsPerRow) - performance.now());
    }
  }
}

export async function train(input: TrainInput, context: Context<TrainReport>): Promise<RunOutcome> {
  const { store } = context;
  const experiment = store.experiments.getOfKind('comparison', input.experimentId);
  const { config, preflight } = experiment;
  const { blobId, earlierExamples } = input.checkpoint;
  const saved = blobId === null ? undefined : await readModel(store, blobId);
  const registry = await context.registryFor([input.learner], experiment.id);
  // A pipe that was cut off has no more rows to give, so its run ends where its checkpoint stands.
  const rows =
    store.datasets.keepsRows(experiment.data[0].datasetId) || !saved
      ? rowsOfRun(experiment, input, context)
      : null;
  const settings = { ...preflight, ...input, seed: seedOf(config, input.repeat) };
  const runContext = { registry, memoryLimit: input.memoryLimit, stream: config, recordsTime: true };
  const encoding = rows?.encoding ?? saved?.predictor.encoding ?? store.experiments.encodingOf(experiment.id);
  const run = ProgressiveRun.start(settings, encoding, runContext, saved);
  if (rows) run.splitter = rows.training.splitter;
  run.origins.begin(experiment.datasetName, VERSION, earlierExamples);

  const lots = experiment.continues === null ? undefined : await import('./lot.ts');
  const earlier = saved?.history.examples === earlierExamples ? saved : undefined;
  if (earlier && rows && lots?.takesLots(earlier, config))
    return lots.trainOnLot(
      { run, earlier: earlier.predictor, rows, config, runContext, keepModel: input.keepModel },
      context,
    );

  const checkpoints = new Checkpoints(context);
  const rowsDone = () => run.examples - earlierExamples;
  let withRegret = (own: RunProgress) => own;
  const progress = () => withRegret(run.progress(Math.min(1, rowsDone() / preflight.trainingRows)));
  const follow = (steps: Iterator<void>) =>
    checkpoints.follow(run, steps, progress, () => context.tick(() => ({ progress: progress() })));

  try {
    if (config.regret && rows && run.mistakes !== null)
      withRegret = (await import('./regret.ts')).regretOfRun(experiment, input, rows, registry, context);
    const tried =
      earlier && rows && !rows.test && run.mistakes === null && lots
        ? context.complete(
            lots.tryOnCopy(run.toModel(), earlier.predictor, rows.training, config, runContext),
          ).scores
        : undefined;
    const batches = rows ? streamOf(rows.training, rows.encoding, config, input.repeat, rowsDone()) : [];
    const isSlow = config.slowMotion && run.mistakes !== null;
    const testRows = rows?.test;
    const heldOut = testRows && (() => heldOutBatches(testRows, run.encoding));
    const isTested = heldOut && config.testCurve && run.mistakes !== null;
    const learner = isTested ? new TestCurve(run, earlierExamples + preflight.trainingRows, heldOut) : run;
    for (const batch of isSlow ? inSlowMotion(batches, preflight.trainingRows, context) : batches)
      await follow(learner.learn(batch));
    await follow(run.finish());
    const predictor = run.predictor();
    const test = testRows ? context.complete(testOnRows(predictor, testRows)) : undefined;
    if (isTested && test) run.recordTestError(test.score.metrics[errorOf(run.encoding).name] ?? 0);
    const ended = { ...withRegret(run.progress(1)), fraction: 1, predictorBytes: predictorBytes(predictor) };
    const advice = test
      ? [
          ...testWarnings(test, predictor, findMetric(config.metric)),
          ...explainLastHypothesis(definitionOf(input.learner, registry), ended, test.score, preflight),
        ]
      : onlineWarnings(ended, experiment);
    const lot = lots?.reportOf(preflight.standing, ended, test?.score, tried);
    const finished = () => (lots && lot ? lots.withLot(run.toModel(), lot) : run.toModel());
    const model = input.keepModel ? await writeModel(store, finished()) : undefined;
    return {
      status: 'finished',
      progress: { ...ended, lot, warnings: [...ended.warnings, ...harmWarnings(lot?.scores), ...advice] },
      test: test?.score,
      model,
    };
  } catch (error) {
    return stopped(error, run, progress(), context);
  }
}
