// Teaching a model all the rows of some data: along a stream, or as one lot if it was fitted.
import { InputError } from '../core/errors.ts';
import { type Message, spellAll } from '../core/message.ts';
import { finishSteps } from '../core/steps.ts';
import { growEncoding, growthNotes } from '../data/encoding.ts';
import type { Encoding } from '../data/encoding/schema.ts';
import { filteredChunks } from '../data/order.ts';
import { LEARNERS } from '../learners/registry.ts';
import type { Curve } from '../metrics/curve.ts';
import type { Scores } from '../metrics/metric.ts';
import type { Regret } from '../studies/experiment.ts';
import { checkHistograms } from '../studies/histograms.ts';
import { goOn, takesLots } from '../studies/lots/going-on.ts';
import { type BeforeAndAfter, harmWarnings, type LotReport } from '../studies/lots/report.ts';
import { ProgressiveRun } from '../studies/progressive.ts';
import { checkRegret, NO_REGRET, regretAlong, solveOnRows } from '../studies/regret.ts';
import { heldOutBatches } from '../studies/rows.ts';
import { sequenceStream } from '../studies/sequences/stream.ts';
import { streamOf } from '../studies/stream.ts';
import { TestCurve } from '../studies/test-curve.ts';
import type { Data } from './data.ts';
import type { LiveModel } from './live-model.ts';
import { checkOptions, contextOf, isPlain, settingsOf, type TrainOptions } from './train-options.ts';

/** How the model has done so far on examples that it predicted before it learned them. */
export interface Progress {
  examples: number;
  /** Null for a batch learner, and for a number. */
  mistakes: number | null;
  metrics: Scores;
  curve: Curve;
  /** From `train` with `regret`, whose curve then has `regret` and any `mistakeBound`. */
  regret?: Regret;
  /** From `train` on a fitted model: what came of the lot, with both models' scores on rows that neither had learned. */
  lot?: { outcome: LotReport['outcome'] } & Partial<BeforeAndAfter>;
}

/** Takes the data, and the model's encoding as the data has grown it. Gives what the usual progress lacks. */
type Training = (
  live: LiveModel,
  data: Data,
  grown: Encoding,
  options: TrainOptions & { version: string },
) => Partial<Progress> & { warnings: Message[] };

function regretOn(live: LiveModel, { rows, length }: Data, encoding: Encoding, options: TrainOptions) {
  const [{ predictor, history }, settings] = [live.toModel(), settingsOf(options)];
  checkRegret({ encoding, kernel: predictor.kernel, rows: length, goesOn: history.examples > 0 });
  if (history.mistakes === null) throw new InputError(NO_REGRET, 'regret');
  const solution = finishSteps(solveOnRows(rows, encoding, predictor.kernel));
  const played = { ...settings, learner: history.learner, head: predictor.head, registry: live.registry };
  return regretAlong(solution, streamOf(rows, encoding, settings), played);
}

const rowByRow: Training = (live, data, grown, options) => {
  const [{ rows }, { test }] = [data, options];
  live.run().expectNoSize();
  const withRegret = options.regret ? regretOn(live, data, grown, options) : undefined;
  if (!isPlain(options)) live.restart(options);
  live.adopt(grown);
  const run = live.run();
  run.splitter = rows.splitter;
  const length = run.examples + data.length;
  const learner = test ? new TestCurve(run, length, () => heldOutBatches(test.rows, grown)) : run;
  run.origins.begin(data.name, options.version, run.examples);
  try {
    for (const batch of streamOf(rows, grown, settingsOf(options))) finishSteps(learner.learn(batch));
  } finally {
    live.isStale = true;
    if (!isPlain(options)) live.restart();
  }
  // An online learner answers `predict` itself, so it takes its finishing step now. A solver can wait.
  if (run.trainer.peek) finishSteps(live.run().finish());
  if (!withRegret) return { warnings: [] };
  const { curve, regret, warnings } = withRegret({ ...live.run().progress(1), warnings: [] });
  return { curve, regret, warnings };
};

const bySequence: Training = (live, { name, rows }, grown, options) => {
  const [run, { passes = 1 }] = [live.sequenceRun(), options];
  live.adopt(grown);
  run.origins.begin(name, options.version, run.examples, passes);
  for (const sequence of sequenceStream(rows, grown, { ...settingsOf(options), passes })) run.learn(sequence);
  return { warnings: [] };
};

const asLot: Training = (live, { name, rows }, grown, options) => {
  const [earlier, context] = [live.toModel(), contextOf(LEARNERS)];
  const run = ProgressiveRun.resume(earlier, context);
  run.adopt(grown);
  run.origins.begin(name, options.version, run.examples);
  const split = { training: rows, test: options.test?.rows ?? null };
  const steps = goOn(run.toModel(), earlier.predictor, split, settingsOf(options), context);
  const { model, outcome, scores, warnings } = finishSteps(steps);
  live.become(model);
  live.adopt(grown);
  const harm = options.test ? harmWarnings(scores) : [];
  return { lot: { outcome, ...scores }, warnings: [...run.progress(0).warnings, ...warnings, ...harm] };
};

export function train(live: LiveModel, data: Data, options: TrainOptions, version: string) {
  const [{ rows }, settings] = [data, settingsOf(options)];
  checkOptions(options, live.encoding);
  live.summarise();
  const { encoding } = live;
  // Data that does not fit is refused here, before anything changes.
  const [{ description }, chunks] = [rows.data, filteredChunks(rows.data, rows.include)];
  const vectors = () => live.anyRun().trainer.hypothesis().vectors;
  const grown = growEncoding(encoding, description, chunks, vectors, options);
  if (live.kernel.type === 'chi2') checkHistograms(rows, grown, 'training');
  const isLot =
    !encoding.sequence &&
    live.run().isFitted &&
    !options.onRound &&
    !options.regret &&
    takesLots(live.toModel(), settings);
  const training = encoding.sequence ? bySequence : isLot ? asLot : rowByRow;
  const { warnings, ...figures } = training(live, data, grown, { ...options, version });
  return { figures, warnings: spellAll([...growthNotes(encoding, grown), ...warnings]) };
}
