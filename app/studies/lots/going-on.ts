// Teaching any saved model one more lot of rows, and telling what that changed.
import type { Example } from '../../core/example.ts';
import { sum } from '../../core/statistics.ts';
import { relay } from '../../core/steps.ts';
import { withOwnEngines } from '../../engine/engine.ts';
import { fit } from '../../learners/fit.ts';
import { METRICS } from '../../metrics/registry.ts';
import type { History, TestScore } from '../../models/history.ts';
import { linearTermWeights } from '../../models/linear-term.ts';
import { abridged } from '../../models/lot.ts';
import { amended, type Model } from '../../models/model.ts';
import type { Predictor } from '../../models/predictor.ts';
import { readRowList } from '../../data/order.ts';
import type { StreamSettings } from '../config.ts';
import { testOnRows } from '../evaluate-rows.ts';
import { ProgressiveRun, type RunContext } from '../progressive.ts';
import { batchesOf, countLabels, type Rows, type SplitRows } from '../rows.ts';
import { partitionOf } from '../splits/splitter.ts';
import { streamOf } from '../stream.ts';
import { cellsOf, judgingShare } from './draw-lot.ts';
import { judgeOn, type LotResult } from './judging.ts';
import { learnLot } from './learn-lot.ts';
import { asKept, type BeforeAndAfter, keptWarning, lotOf, type LotReport, type Standing } from './report.ts';

type StreamOrder = Parameters<typeof streamOf>[2];

/** A fitted model takes a lot as a whole, unless its labels are to come late or only when asked for. */
export function takesLots(
  { predictor, training, history }: Model,
  { delay, labelShare }: Pick<StreamSettings, 'delay' | 'labelShare'>,
): boolean {
  const { hypothesis } = predictor;
  const isFitted = training?.memory !== undefined || history.learner.name === fit.name;
  const hasTerms = hypothesis.vectors.length > 0 || linearTermWeights(hypothesis).length > 0;
  return isFitted && (hasTerms || training?.size !== undefined) && !delay && labelShare === 1;
}

function* afterLearning(start: Model, rows: Rows, order: StreamOrder, context: RunContext) {
  const run = ProgressiveRun.resume(start, { ...context, onRound: undefined });
  const { data = '', version = '', examples = 0 } = start.history.origins.at(-1) ?? {};
  run.origins.begin(data, version, start.history.examples - examples);
  run.splitter = rows.splitter;
  const total = sum(countLabels(rows));
  const done = () => (run.examples - start.history.examples) / total;
  for (const batch of streamOf(rows, run.encoding, order)) yield* relay(run.learn(batch), done);
  yield* relay(run.finish(), done);
  return run.toModel();
}

/** The rows that a copy of the model learns, and those that judge it. */
export function partLot(rows: Rows, seed: number): Rows[] {
  const share = judgingShare(sum(countLabels(rows)));
  const { training, test } = partitionOf({
    ...rows.splitter.holdOut(readRowList(rows.data), share, seed),
    bothWays: undefined,
  });
  return [training, test].map((side) => ({
    ...rows,
    include: (row: number) => rows.include(row) && side(row),
  }));
}

/** A stored vector on its own line shows that the model has learned this very file. */
export function hasLearned({ hypothesis }: Predictor, examples: Example[]): boolean {
  const stored = new Set(hypothesis.vectors.map((x) => `${x.line} ${cellsOf(x)}`));
  return examples.some((x) => stored.has(`${x.line} ${cellsOf(x)}`));
}

/** For a learner that predicts none of its stream: a copy learns most of the lot, and is judged on the rest. */
export function* tryOnCopy(
  start: Model,
  earlier: Predictor,
  rows: Rows,
  order: StreamOrder,
  context: RunContext,
) {
  const [others, judges] = partLot(rows, order.seed);
  const { predictor } = yield* withOwnEngines(afterLearning(start, others, order, context));
  const examples = [...batchesOf(judges, predictor.encoding)].flat();
  const isLearned = hasLearned(earlier, examples);
  return yield* relay(judgeOn(isLearned ? [] : examples, earlier, predictor, rows.splitter), () => 1);
}

/** A fitted model from before format 4 remembers no rows, so it learns the new ones by `newton`'s rule. */
function* learnRowByRow(
  start: Model,
  earlier: Predictor,
  rows: Rows,
  order: StreamOrder,
  context: RunContext,
): Generator<number, LotResult> {
  const { scores, isWorse } = yield* relay(
    tryOnCopy(start, earlier, rows, order, context),
    (done) => done / 2,
  );
  if (isWorse)
    return { model: start, outcome: 'worse', scores: asKept(scores), warnings: [keptWarning(scores)] };
  const model = yield* relay(afterLearning(start, rows, order, context), (done) => (1 + done) / 2);
  return { model, outcome: 'learned', scores, warnings: [] };
}

/** Its history tells what came of its last lot. */
export function withLot(model: Model, report: LotReport): Model {
  const { origins } = model.history;
  const told = origins.slice(-1).map((last) => ({ ...last, lot: abridged(lotOf(report)) }));
  return amended(model, { history: { origins: [...origins.slice(0, -1), ...told] } });
}

/**
 * For a model that `takesLots`. `start` has the lot's encoding, its wishes for the head and an origin for it, and
 * `earlier` is what it predicted with before. Test rows give the figures, and have no say in which model is kept.
 */
export function* goOn(
  start: Model,
  earlier: Predictor,
  { training: rows, test }: SplitRows,
  order: StreamOrder,
  context: RunContext,
): Generator<number, LotResult> {
  const { training, history } = start;
  const began = performance.now();
  const result = yield* withOwnEngines(
    training?.memory === undefined
      ? learnRowByRow(start, earlier, rows, order, context)
      : learnLot(start, earlier, rows, order.seed),
  );
  const trainSeconds = history.trainSeconds + (performance.now() - began) / 1000;
  const model = amended(result.model, { history: { trainSeconds } });
  let { scores } = result;
  if (test) {
    const before = yield* relay(testOnRows(earlier, test), () => 1);
    const after = yield* relay(testOnRows(model.predictor, test), () => 1);
    scores = { on: 'test', before: before.score, after: after.score };
  }
  return { ...result, scores, model: withLot(model, { ...result, scores }) };
}

function meansOf({ curve }: Pick<History, 'curve'>): Standing['means'] {
  const means = METRICS.filter(({ name, isMean }) => isMean && name in curve.metrics);
  return Object.fromEntries(
    means
      .map(({ name }) => [name, curve.metrics[name].at(-1) ?? NaN])
      .filter(([, value]) => !Number.isNaN(value)),
  ) as Standing['means'];
}

export function* standingOf(
  { predictor, history }: Model,
  { training, test }: SplitRows,
): Generator<number, Standing> {
  const { score } = yield* testOnRows(predictor, test ?? training);
  return { score, examples: history.examples, means: meansOf(history) };
}

/** An online learner predicted each of the lot's rows before it learned it, so the growth of its running means scores it. */
function alongStream(
  standing: Standing,
  now: Pick<History, 'curve' | 'examples'>,
): BeforeAndAfter | undefined {
  const examples = now.examples - standing.examples;
  if (examples !== standing.score.examples) return undefined;
  const metrics = Object.fromEntries(
    Object.entries(meansOf(now))
      .filter(([name]) => name in standing.means)
      .map(([name, value]) => [
        name,
        Math.max(0, value * now.examples - standing.means[name] * standing.examples) / examples,
      ]),
  );
  const errors = Math.round(('error' in metrics ? metrics.error : 0) * examples);
  if ('error' in metrics) metrics.error = errors / examples;
  return {
    on: 'stream',
    before: standing.score,
    after: { examples, errors, errorsLast: errors, errorsAveraged: null, metrics },
  };
}

/** Of a model that went on row by row, and is kept whatever its score. `tried` is what `tryOnCopy` gave. */
export function reportOf(
  standing: Standing | undefined,
  now: Pick<History, 'curve' | 'examples' | 'mistakes'>,
  test?: TestScore,
  tried?: BeforeAndAfter,
): LotReport {
  if (standing && test)
    return { outcome: 'learned', scores: { on: 'test', before: standing.score, after: test } };
  return {
    outcome: 'learned',
    scores: standing && now.mistakes !== null ? alongStream(standing, now) : tried,
  };
}
