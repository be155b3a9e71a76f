// The choice among candidates: a race over the folds of a sample, which a candidate leaves once it is clearly behind.
import type { LabelledExample } from '../../core/example.ts';
import { sum } from '../../core/statistics.ts';
import { withOwnEngines } from '../../engine/engine.ts';
import type { TrainingSet } from '../../learners/fit/descent.ts';
import { Scorer } from '../../models/scorer.ts';
import { relay } from '../../core/steps.ts';
import { assignFolds, splitFold } from '../folds.ts';
import type { Candidate, FitSettings, Trained } from './candidate.ts';
import type { FitTrial, LossCurve } from './findings.ts';
import { judge, type Unseen } from './unseen.ts';

const FOLDS = 5;
/** Of a whole fit's progress bar. The rest is the final training. */
export const SEARCH_SHARE = 0.75;
/** No further fold is tried once this many rows have been predicted. */
const ENOUGH_ROWS = 2500;
/** A candidate stays in the race while its summed Brier score is within this many square roots of the leader's. */
const RACE_MARGIN = 0.75;
/** The live loss is measured this often in a trial, on up to this many rows. */
const CURVE = { points: 12, rows: 1024 };

export interface TrialStep {
  fraction: number;
  curve: LossCurve;
}

export interface TrialResult {
  trial: FitTrial;
  trained: Trained;
  unseen: Unseen;
}

export const unseenOf = (results: readonly TrialResult[], { title }: Candidate) =>
  results.filter(({ trial }) => trial.candidate === title).map(({ unseen }) => unseen);

/** How many of the folds are tried. A single row cannot be both trained and tested on. */
function foldsFor(rows: number): number {
  return rows > 1 ? Math.min(FOLDS, rows, Math.ceil((FOLDS * ENOUGH_ROWS) / rows)) : 0;
}

/** The share of the race that is done after that many rounds. The first has every candidate, so it counts as three. */
export function shareDone(rounds: number, rows: number): number {
  return (rounds + 2 * Math.min(1, rounds)) / (foldsFor(rows) + 2);
}

export function splitSample(sample: readonly LabelledExample[], fold: number, seed: number) {
  const labels = sample.map(({ label }) => label);
  return splitFold(sample, assignFolds(labels, FOLDS, 'shuffle', seed), fold);
}

export function* runTrial(
  candidate: Candidate,
  fold: number,
  { sample, classes }: TrainingSet,
  settings: FitSettings,
): Generator<TrialStep, TrialResult> {
  const { training, test } = splitSample(sample, fold, settings.seed);
  const [began, curve]: [number, LossCurve] = [performance.now(), { fractions: [], losses: [] }];
  const steps = candidate.train({ sample: training, rows: training.length, classes }, settings, 'trial');
  const trained = yield* relay(steps, (step) => {
    const { fraction } = step;
    if (step.lossOn && fraction * CURVE.points >= curve.losses.length + 1) {
      curve.fractions.push(fraction);
      curve.losses.push(step.lossOn(test.slice(0, CURVE.rows)));
    }
    return { fraction, curve };
  });
  const predictions = new Scorer(trained.kernel, trained.hypothesis).predict(test);
  const unseen = {
    labels: test.map(({ label }) => label),
    evidence: predictions.map(({ evidence }) => evidence),
  };
  const { logLoss, brier } = judge([unseen], classes, null).model;
  const seconds = (performance.now() - began) / 1000;
  const measured = { rows: test.length, loss: logLoss ?? 0, brier: brier ?? 0, curve, seconds };
  return { trial: { candidate: candidate.title, fold, ...measured }, trained, unseen };
}

/** The trials that are due next, or none and the winner. It is a function of the trials alone, so a search can resume from them. */
export function raceOf(
  candidates: readonly Candidate[],
  trials: readonly FitTrial[],
  rows: number,
): { due: { candidate: Candidate; fold: number }[]; leader: Candidate } {
  let field = candidates.filter(({ isBaseline }) => !isBaseline);
  const baselines = candidates.filter(({ isBaseline }) => isBaseline);
  for (let fold = 0; fold < foldsFor(rows); fold++) {
    const of = ({ title }: Candidate) =>
      trials.filter((each) => each.loss !== null && each.candidate === title && each.fold <= fold);
    const missing = [...field, ...baselines].filter((candidate) => of(candidate).length <= fold);
    if (missing.length) return { due: missing.map((candidate) => ({ candidate, fold })), leader: field[0] };
    const total = (candidate: Candidate) => sum(of(candidate).map((trial) => trial.rows * trial.brier));
    field.sort((a, b) => total(a) - total(b));
    // Chance alone moves the gap between two totals near B by a fraction of √B.
    const least = total(field[0]);
    field = field.filter((candidate) => total(candidate) <= least + RACE_MARGIN * Math.sqrt(least));
  }
  return { due: [], leader: field[0] };
}

/** The whole race on one thread. It yields about how far it is. */
export function* search(
  candidates: readonly Candidate[],
  set: TrainingSet,
  settings: FitSettings,
): Generator<number, { winner: Candidate; trials: TrialResult[] }> {
  const trials: TrialResult[] = [];
  for (;;) {
    const done = trials.map(({ trial }) => trial);
    const { due, leader } = raceOf(candidates, done, set.rows);
    if (!due.length) return { winner: leader, trials };
    for (const [turn, { candidate, fold }] of due.entries()) {
      const steps = withOwnEngines(runTrial(candidate, fold, set, settings));
      const progressOf = ({ fraction }: TrialStep) =>
        shareDone(fold + (turn + fraction) / due.length, set.rows);
      trials.push(yield* relay(steps, progressOf));
    }
  }
}
