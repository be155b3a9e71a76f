// One candidate on one fold, and what follows from the scores that it gives the fold's rows.
import type { HeldOutPrediction } from '../../core/prediction.ts';
import type { State } from '../../core/state.ts';
import { relay } from '../../core/steps.ts';
import { isNumeric } from '../../core/target.ts';
import type { TrainingSet } from '../../learners/fit/descent.ts';
import { Jackknife } from '../../metrics/intervals.ts';
import { Scoreboard } from '../../metrics/scoreboard.ts';
import { Calibrator } from '../../models/calibrator.ts';
import { answer, type Head, taskOf } from '../../models/head.ts';
import { amended, type Model } from '../../models/model.ts';
import { withBand } from '../../models/number-head.ts';
import { LoadedPredictor, type Predictor } from '../../models/predictor.ts';
import { Scorer } from '../../models/scorer.ts';
import { OnlineNumberHead } from '../heads/number.ts';
import { countLabelsOf, listOf, partitionOf, splitFold } from '../splits/splitter.ts';
import type { Candidate } from './candidate.ts';
import type { FitTrial, Judgement, LossCurve } from './findings.ts';
import { squaredErrorShare } from './numbers.ts';
import type { FitProblem } from './problem.ts';

/** The live loss is measured this often in a trial, on up to this many rows. */
const CURVE = { points: 12, rows: 1024 };

const RARE_SHARE = 0.01;
const PARTS = 20;

export interface TrialStep {
  fraction: number;
  curve: LossCurve;
}

export const validationRows = ({ set, folds }: FitProblem, fold: number) =>
  splitFold(set.sample, folds, fold).test;

export interface ValidationRow extends HeldOutPrediction {
  cluster?: number;
  /** Its figures stand beside the others'. */
  isBeside: boolean;
}

/** A number comes in the label's unit, since each trial has a scale and trends of its own. */
function validate(predictor: Predictor, fold: number, problem: FitProblem): ValidationRow[] {
  const { kernel, hypothesis, head } = predictor;
  const { set, folds } = problem;
  const places = splitFold([...set.sample.keys()], folds, fold).test;
  const { beside } = partitionOf(folds, fold);
  const predictions = (
    isNumeric(head) ? new LoadedPredictor(predictor) : new Scorer(kernel, hypothesis)
  ).predict(places.map((at) => set.sample[at]));
  return places.map((at, i) => {
    const cluster = folds.clusters?.[at] ?? NaN;
    const about = { cluster: Number.isNaN(cluster) ? undefined : cluster, isBeside: beside?.(at) ?? false };
    return { label: set.sample[at].label, prediction: predictions[i], ...about };
  });
}

/** From one candidate's trials, in the order of their folds: their folds' rows, and the head that those give. */
export function validationOf(tried: readonly Predictor[], problem: FitProblem) {
  const rows = tried.flatMap((predictor, fold) => validate(predictor, fold, problem));
  return { rows, ...fitHead(rows, problem) };
}

/** The head that these rows give, and the state with which it remembers them when more come. */
function fitHead(rows: readonly HeldOutPrediction[], { head, set }: FitProblem) {
  if (head.target === 'number') {
    const fitted = OnlineNumberHead.fittedTo(head, rows);
    return { head: fitted.head, calibrator: fitted.save() };
  }
  const calibrator = Calibrator.fittedTo(rows, set.classes, set.weights);
  return { head: { ...head, calibration: calibrator.calibration() }, calibrator: calibrator.save() };
}

/** A number's scale and trends belong to the model's own weights, so only its band is taken. */
export function withHead(model: Model, { head, calibrator }: { head: Head; calibrator?: State }): Model {
  const own = model.predictor.head;
  const joined = own.target === 'number' && head.target === 'number' ? { ...own, band: head.band } : head;
  return amended(model, { predictor: { head: joined }, training: { calibrator } });
}

/** The metrics of these rows under the head that was fitted to them. */
export function judge(
  rows: readonly ValidationRow[],
  { classes, weights }: TrainingSet,
  head: Head,
): Judgement {
  const measure = (own: readonly ValidationRow[]) => {
    const task = { ...taskOf(head, classes), weights };
    const [scoreboard, jackknife] = [new Scoreboard(task), new Jackknife(task)];
    for (const { label, prediction, cluster } of own) {
      const answered =
        head.target === 'number'
          ? withBand(head, prediction, prediction.label)
          : answer(head, classes, prediction);
      scoreboard.add(label, answered);
      jackknife.add(label, answered, cluster);
    }
    const metrics = scoreboard.scores();
    const figures = { examples: own.length, metrics, intervals: jackknife.intervals(scoreboard, metrics) };
    return { figures, commonest: scoreboard.baselines(metrics) };
  };
  const { figures, commonest } = measure(rows.filter(({ isBeside }) => !isBeside));
  const others = rows.filter(({ isBeside }) => isBeside);
  return {
    ...{ on: 'validation', rows: figures.examples, model: figures.metrics, intervals: figures.intervals },
    ...(others.length > 0 && { beside: measure(others).figures }),
    logistic: null,
    commonest,
  };
}

function isLopsided({ sample, weights }: TrainingSet): boolean {
  const counts = countLabelsOf(listOf(sample)).map((count, c) => count * (weights?.[c] ?? 1));
  return counts.some((count) => count > (1 - RARE_SHARE) * sample.length);
}

/** Each row's Brier score, log loss or squared error, summed by part. A cluster's rows stay together. */
function partsOf(
  rows: readonly ValidationRow[],
  head: Head,
  { classes, weights }: TrainingSet,
  goesByLoss: boolean,
): number[] {
  const parts = Array.from({ length: PARTS }, (): ValidationRow[] => []);
  rows.forEach((row, at) => parts[Math.abs((row.cluster ?? at) % PARTS)].push(row));
  return parts.map((own) => {
    if (!own.length) return 0;
    if (head.target === 'number') return own.length * squaredErrorShare(head, own);
    const scoreboard = new Scoreboard({ ...taskOf(head, classes), weights });
    for (const { label, prediction } of own) scoreboard.add(label, answer(head, classes, prediction));
    return own.length * (scoreboard.scores()[goesByLoss ? 'logLoss' : 'brier'] ?? 0);
  });
}

export function* runTrial(
  candidate: Candidate,
  fold: number,
  problem: FitProblem,
): Generator<TrialStep, { trial: FitTrial; model: Model; judgement: Judgement }> {
  const { training, test } = splitFold(problem.set.sample, problem.folds, fold);
  const [began, curve]: [number, LossCurve] = [performance.now(), { fractions: [], losses: [] }];
  const { sample, rows, classes, weights } = problem.set;
  // A weighted sample stands for all the rows, and must hold out against the penalties as they would.
  const count = Math.round(training.length * (weights ? rows / sample.length : 1));
  const set = { sample: training, rows: count, classes, weights };
  const model = yield* relay(candidate.train(set, problem, 'trial'), (step) => {
    const { fraction } = step;
    if (step.lossOn && fraction * CURVE.points >= curve.losses.length + 1) {
      curve.fractions.push(fraction);
      curve.losses.push(step.lossOn(test.slice(0, CURVE.rows)));
    }
    return { fraction, curve };
  });
  const heldOut = validate(model.predictor, fold, problem);
  const fitted = fitHead(heldOut, problem);
  const judgement = judge(heldOut, problem.set, fitted.head);
  const { head } = problem;
  const { logLoss, brier } =
    head.target === 'number'
      ? { logLoss: judgement.model.rmse, brier: squaredErrorShare(head, heldOut) }
      : judgement.model;
  const seconds = (performance.now() - began) / 1000;
  const measured = { rows: test.length, loss: logLoss ?? 0, brier: brier ?? 0, curve, seconds };
  const goesByLoss = !isNumeric(head) && isLopsided(problem.set);
  const parts = partsOf(heldOut, fitted.head, problem.set, goesByLoss);
  const trial = { candidate: candidate.title, fold, ...measured, parts, ...(goesByLoss && { goesByLoss }) };
  return { trial, model: withHead(model, fitted), judgement };
}
