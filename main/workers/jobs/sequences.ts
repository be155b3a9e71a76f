// The run of a learner on sequences.
import { ruleOf } from '../../../app/core/hypothesis.ts';
import { findMetric } from '../../../app/metrics/registry.ts';
import { predictorBytes } from '../../../app/models/predictor-bytes.ts';
import { testWarnings } from '../../../app/models/testing.ts';
import { testOnRows } from '../../../app/studies/evaluate-rows.ts';
import { reportOf, withLot } from '../../../app/studies/lots/going-on.ts';
import { harmWarnings } from '../../../app/studies/lots/report.ts';
import { onlineWarnings } from '../../../app/studies/measure.ts';
import { seedOf } from '../../../app/studies/rows.ts';
import { SequenceRun } from '../../../app/studies/sequences/run.ts';
import { sequenceStream } from '../../../app/studies/sequences/stream.ts';
import { trySequences } from '../../../app/studies/sequences/trial.ts';
import { VERSION } from '../../version.ts';
import { Checkpoints, type RunOutcome, stopped, type TrainReport } from '../checkpoints.ts';
import type { Context } from '../context.ts';
import { readModel, writeModel } from '../stored-models.ts';
import { rowsOfRun } from '../stored-rows.ts';
import { SLOW_MOTION_MS, type TrainInput } from './train.ts';

export async function trainSequences(input: TrainInput, context: Context<TrainReport>): Promise<RunOutcome> {
  const { store } = context;
  const experiment = store.experiments.getOfKind('comparison', input.experimentId);
  const { config, preflight } = experiment;
  const { blobId, earlierExamples } = input.checkpoint;
  const { training, test: testRows, encoding } = rowsOfRun(experiment, input, context);
  const saved = blobId === null ? undefined : await readModel(store, blobId);
  const settings = { ...preflight, ...input, seed: seedOf(config, input.repeat) };
  const run = saved
    ? SequenceRun.resume(saved, input.memoryLimit).adopt(encoding, preflight.head)
    : new SequenceRun(settings, encoding, input.memoryLimit);
  const { passes = 1 } = config.sequences ?? {};
  const order = { ...config, passes };
  run.origins.begin(experiment.datasetName, VERSION, earlierExamples, passes);

  const rows = passes * preflight.trainingRows;
  const progress = () => run.progress(Math.min(1, (run.examples - earlierExamples) / rows));
  function* steps(): Generator<void> {
    let due = performance.now();
    const done = run.examples - earlierExamples;
    for (const sequence of sequenceStream(training, encoding, order, input.repeat, done)) {
      yield run.learn(sequence);
      if (config.slowMotion)
        context.sleep((due += (SLOW_MOTION_MS * sequence.length) / rows) - performance.now());
    }
  }

  try {
    const tried =
      preflight.standing && !testRows && saved?.history.examples === earlierExamples
        ? context.complete(trySequences(run.toModel(), saved.predictor, training, order))
        : undefined;
    await new Checkpoints(context).follow(run, steps(), progress, () =>
      context.tick(() => ({ progress: progress() })),
    );
    const predictor = run.predictor();
    const test = testRows ? context.complete(testOnRows(predictor, testRows)) : undefined;
    const ended = { ...run.progress(1), predictorBytes: predictorBytes(predictor) };
    const advice = test
      ? testWarnings(test, predictor, findMetric(config.metric))
      : onlineWarnings(ended, experiment);
    const lot =
      preflight.standing && reportOf(preflight.standing, { ...ended, mistakes: null }, test?.score, tried);
    const finished = () => (lot ? withLot(run.toModel(), lot) : run.toModel());
    return {
      status: 'finished',
      // The learner that takes each row alone is only there to be compared with.
      progress: {
        ...ended,
        lot,
        warnings: input.learner.rowByRow ? [] : [...harmWarnings(lot?.scores), ...advice],
      },
      test: test?.score,
      model: input.keepModel ? await writeModel(store, finished()) : undefined,
    };
  } catch (error) {
    return stopped(error, run, progress(), context);
  }
}

export async function transitions({ blobId }: { blobId: number }, { store }: Context): Promise<number[][]> {
  const { hypothesis } = (await readModel(store, blobId)).predictor;
  return ruleOf(hypothesis).transitions?.map((row) => [...row]) ?? [];
}
