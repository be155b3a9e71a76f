// From the trials of a search to a finished model, and to its figures.
import { Random, STREAMS } from '../../core/random.ts';
import { withOwnEngines } from '../../engine/engine.ts';
import { emptyCurve, extendCurve } from '../../metrics/curve.ts';
import type { Model } from '../../models/model.ts';
import { testBaselines, testOn } from '../../models/testing.ts';
import { relay } from '../../core/steps.ts';
import { heldOutBatches, type Rows } from '../rows.ts';
import type { Candidate, Trained } from './candidate.ts';
import type { HeldOutScores, Importance } from './findings.ts';
import { importanceOf } from './importance.ts';
import type { Problem } from './problem.ts';
import { LOGISTIC } from './rivals.ts';
import { search, SEARCH_SHARE, splitSample, type TrialResult, unseenOf } from './search.ts';
import { calibratorOf, type Unseen } from './unseen.ts';

/** Its calibration comes from the scores that the same candidate gave unseen rows. It has no origins yet. */
export function modelOf(
  trained: Trained,
  examples: number,
  unseen: readonly Unseen[],
  { encoding, decision, settings }: Problem,
): Model {
  const calibrator = calibratorOf(unseen, encoding.classes.length);
  const { hypothesis, bytes } = trained;
  const end = { examples, mistakes: 0, size: hypothesis.vectors.length, bytes, metrics: {} };
  return {
    ...{ ...trained, encoding, decision, examples, seed: settings.seed },
    ...{ calibration: calibrator.calibration(), calibrator: calibrator.save() },
    ...{ origins: [], mistakes: null, tallies: {}, trainSeconds: 0, curve: extendCurve(emptyCurve(), end) },
  };
}

/** Trains the candidate again, on all the rows. */
export function* finalModel(
  candidate: Candidate,
  unseen: readonly Unseen[],
  problem: Problem,
): Generator<number, Model> {
  const steps = withOwnEngines(candidate.train(problem.set, problem.settings, 'final'));
  return modelOf(yield* relay(steps, ({ fraction }) => fraction), problem.set.rows, unseen, problem);
}

/** The search and the final training, on one thread. */
export function* fitAlone(
  problem: Problem,
): Generator<number, { model: Model; winner: Candidate; trials: TrialResult[] }> {
  const race = search(problem.candidates, problem.set, problem.settings);
  const { winner, trials } = yield* relay(race, (done) => SEARCH_SHARE * done);
  const final = finalModel(winner, unseenOf(trials, winner), problem);
  return { model: yield* relay(final, (done) => SEARCH_SHARE + (1 - SEARCH_SHARE) * done), winner, trials };
}

/** One fold of a cross-validation. The whole search is made again, so that the fold's rows have no part in it. */
export function* fitAndTest(problem: Problem, test: Rows): Generator<number, HeldOutScores> {
  const { model, trials } = yield* fitAlone(problem);
  const baseline = yield* relay(finalModel(LOGISTIC, unseenOf(trials, LOGISTIC), problem), () => 1);
  const tested = (chain: Model) => relay(testOn(chain, heldOutBatches(test, problem.encoding)), () => 1);
  const own = yield* tested(model);
  return { model: own.score, logistic: (yield* tested(baseline)).score, commonest: testBaselines(own) };
}

/** From one candidate's trials, each on the fold that it was not trained on. */
export function importanceAfter(
  results: readonly TrialResult[],
  problem: Problem,
): Generator<number, Importance[]> {
  const { set, settings, encoding } = problem;
  const unseen = results.map((result) => result.unseen);
  const models = results.map(({ trial, trained }) => ({
    chain: modelOf(trained, set.rows, unseen, problem),
    rows: splitSample(set.sample, trial.fold, settings.seed).test,
  }));
  return importanceOf(models, encoding, new Random(settings.seed, STREAMS.sample));
}
