// From the trials of a search to a finished model, and to its figures.
import { relay } from '../../core/steps.ts';
import { withOwnEngines } from '../../engine/engine.ts';
import type { Model } from '../../models/model.ts';
import { predictorBytes } from '../../models/predictor-bytes.ts';
import type { Predictor } from '../../models/predictor.ts';
import type { Test } from '../../models/testing.ts';
import { testOnRows } from '../evaluate-rows.ts';
import { withMemory } from '../lots/memory.ts';
import type { Rows } from '../rows.ts';
import type { Candidate } from './candidate.ts';
import type { Judgement, SizePoint } from './findings.ts';
import type { FitProblem } from './problem.ts';
import { baselineFor, candidatesFor, SIZED } from './rivals.ts';
import { oneByOne, search, SEARCH_SHARE } from './search.ts';
import { judge, validationOf, withHead } from './trial.ts';

/** Trains a candidate again, on all the rows. Its head comes from its trials, and so do its figures without test rows. */
export function* conclude(
  candidate: Candidate,
  tried: readonly Predictor[],
  problem: FitProblem,
  testRows: Rows | null,
  isKept = true,
): Generator<number, { model: Model; judgement: Judgement; test: Test | null }> {
  const heldOut = validationOf(tried, problem);
  const steps = withOwnEngines(candidate.train(problem.set, problem, 'final'));
  const trained = withHead(yield* relay(steps, ({ fraction }) => fraction), heldOut);
  const model = isKept ? yield* relay(withMemory(trained, problem), () => 1) : trained;
  if (!testRows) return { model, judgement: judge(heldOut.rows, problem.set, heldOut.head), test: null };
  const test = yield* relay(testOnRows(model.predictor, testRows), () => 1);
  const { examples: rows, metrics, intervals, beside } = test.score;
  const commonest = test.scoreboard.baselines(metrics);
  return {
    model,
    test,
    judgement: { on: 'test', rows, model: metrics, intervals, beside, logistic: null, commonest },
  };
}

/** The linear baseline's figures, on the rows that the model's are measured on. */
export function* baselineScores(tried: readonly Predictor[], problem: FitProblem, testRows: Rows | null) {
  if (!testRows) {
    const { rows, head } = validationOf(tried, problem);
    return judge(rows, problem.set, head).model;
  }
  const concluding = conclude(baselineFor(problem.head), tried, problem, testRows, false);
  return (yield* relay(concluding, () => 1)).judgement.model;
}

/** The search alone, at one size. The held-out rows take no part, since the size is chosen by it. */
export function* trySize(problem: FitProblem, size: number): Generator<number, SizePoint> {
  const { winner, tried } = yield* search(SIZED, problem.folds.tried, oneByOne({ ...problem, size }));
  const { rows, head } = validationOf(tried.winner, problem);
  const { model: metrics, intervals } = judge(rows, problem.set, head);
  const first = tried.winner.at(0);
  const bytes = (first && predictorBytes({ ...first, head })) ?? size;
  const vectors = first?.hypothesis.vectors.length ?? 0;
  return { size, predictorBytes: bytes, vectors, candidate: winner.title, metrics, intervals };
}

/** A whole fit on the calling thread. */
export function* fitAlone(problem: FitProblem, testRows: Rows | null) {
  const searching = search(candidatesFor(problem), problem.folds.tried, oneByOne(problem));
  const found = yield* relay(searching, (done) => SEARCH_SHARE * done);
  const concluding = conclude(found.winner, found.tried.winner, problem, testRows);
  const ended = yield* relay(concluding, (done) => SEARCH_SHARE + (1 - SEARCH_SHARE) * done);
  const logistic = yield* baselineScores(found.tried.baseline, problem, testRows);
  return { ...found, ...ended, judgement: { ...ended.judgement, logistic } };
}
