// Fitting to weighted rows: afresh, or from where an earlier descent ended.
import { Quantity } from '../../data/encoding/quantity.ts';
import { Random, STREAMS } from '../../core/random.ts';
import { sum } from '../../core/statistics.ts';
import { relay } from '../../core/steps.ts';
import { fitTransform } from '../../data/encoding/fit-transform.ts';
import { withOwnEngines } from '../../engine/engine.ts';
import type { TrainingSet } from '../../learners/fit/descent.ts';
import { ON_LOG_SCALE } from '../../learners/fit/recipes.ts';
import { readSnapshot, type Snapshot } from '../../learners/fit/snapshot.ts';
import { UNFITTED } from '../../models/calibration.ts';
import type { Head } from '../../models/head.ts';
import { linearTermWeights } from '../../models/linear-term.ts';
import type { Model } from '../../models/model.ts';
import type { Candidate, Stage } from '../fit/candidate.ts';
import { raceScoreOf } from '../fit/findings.ts';
import type { FitProblem, FitSettings } from '../fit/problem.ts';
import { baselineFor, candidateCalled, candidatesFor, SIZED } from '../fit/rivals.ts';
import { oneByOne, search } from '../fit/search.ts';
import { validationOf } from '../fit/trial.ts';
import { usableFolds } from '../splits/splitter.ts';
import { examplesOf, resampled, totalsOf, totalWeight, type WeightedRow } from './weighted-rows.ts';

/** However much rows weigh, they tell no more than this many times their number, so the penalties weaken no further. */
const MOST_ROWS_A_ROW = 4;
/** A warm start takes at least these shares of a whole descent's steps and of its rate. */
const LEAST = { length: 0.15, pace: 0.05 };
/** A search's sample has this many rows of a rare class, if there are so many. */
const FEWEST_OF_A_CLASS = 100;
/** From the stiffest to the most flexible. */
const BY_FLEXIBILITY = ['Nearly linear', 'Smooth', 'Selective', 'Local', 'Mixed'];
/** A recipe takes over only if its score in the race is lower by this share. */
const LEAD_TO_TAKE_OVER = 0.02;

const effectiveCount = (rows: readonly WeightedRow[]) =>
  Math.round(Math.max(rows.length, Math.min(totalWeight(rows), MOST_ROWS_A_ROW * rows.length)));

/** The head that a fit to these rows starts with. A number's scale follows them, and its band stays until it is fitted. */
export function unfittedHead(head: Head, rows: readonly WeightedRow[], random: Random): Head {
  if (head.target !== 'number') return { ...head, calibration: UNFITTED };
  const labels = new Quantity(true);
  for (const { x } of resampled(rows, effectiveCount(rows), random)) labels.add(x.label, x.line);
  const method = { scale: 'standard', keepZeros: false, tamesWildCells: true } as const;
  const { fill: mean, curve, offset, factor } = fitTransform(labels, method, 'the label');
  return { ...head, mean, scale: { ...(curve && { curve }), offset, factor }, trends: [] };
}

/** Each pass draws the rows by their weights, so the descent meets them as often as it would have met all the rows. */
function setOf(rows: readonly WeightedRow[], { encoding, seed }: FitSettings): TrainingSet {
  const count = effectiveCount(rows);
  const draw = (random: Random) => examplesOf(resampled(rows, count, random));
  return {
    sample: draw(new Random(seed, STREAMS.subsample)),
    rows: count,
    distinct: rows.length,
    classes: encoding.classes.length,
    pass: (random) => [draw(random)],
  };
}

const train = (candidate: Candidate, ...asked: Parameters<Candidate['train']>) =>
  relay(withOwnEngines(candidate.train(...asked)), ({ fraction }) => fraction);

/** Its head is left unfitted. */
export const fitAfresh = (
  candidate: Candidate,
  rows: readonly WeightedRow[],
  settings: FitSettings,
  stage: Stage,
) => train(candidate, setOf(rows, settings), settings, stage);

/** Where a model's descent ended, and the candidate that made it. */
interface EarlierDescent {
  snapshot: Snapshot;
  candidate: Candidate;
}

export function descentOf({ training, predictor: { head, hypothesis } }: Model): EarlierDescent | undefined {
  if (training?.descent === undefined) return undefined;
  const snapshot = {
    ...readSnapshot(training.descent),
    linear: linearTermWeights(hypothesis),
  };
  const isOnLogScale = head.target === 'number' && (head.scale.curve?.values.length ?? 0) > 2;
  // A label below 0 has no logarithm.
  if (isOnLogScale && head.floor === null) return undefined;
  return { snapshot, candidate: candidateCalled(snapshot.recipe.title + (isOnLogScale ? ON_LOG_SCALE : '')) };
}

/**
 * `unseen` is the weight that the descent has not learned. The optimum moves by about the root of its share, and so
 * the length and the rate go by that root.
 */
export function fitFrom(
  { snapshot, candidate }: EarlierDescent,
  rows: readonly WeightedRow[],
  unseen: number,
  settings: FitSettings,
  stage: Stage,
) {
  const reach = Math.sqrt(Math.min(1, Math.max(0, unseen) / totalWeight(rows)));
  const warm = { snapshot, length: Math.max(LEAST.length, reach), pace: Math.max(LEAST.pace, reach) };
  return train(candidate, { ...setOf(rows, settings), warm }, settings, stage);
}

/** How much more often than its share each class is drawn. */
function boostsOf(rows: readonly WeightedRow[], classes: number, scale: number): number[] {
  const labels = rows.map(({ x }) => (classes ? x.label : 0));
  const [totals, counts] = [rows, rows.map((row) => ({ ...row, weight: 1 }))].map((own) =>
    totalsOf(own, labels),
  );
  return Array.from({ length: classes }, (_, c) =>
    Math.max(1, Math.min(FEWEST_OF_A_CLASS, counts[c]) / (scale * totals[c]) || 1),
  );
}

/** The rows repeated by their weights. A row's repeats share its fold. */
function problemOn(rows: readonly WeightedRow[], settings: FitSettings, mostFolds: number): FitProblem {
  const [classes, scale] = [settings.encoding.classes.length, effectiveCount(rows) / totalWeight(rows)];
  const boosts = boostsOf(rows, classes, scale);
  const boosted = rows.map((row) => ({
    ...row,
    weight: scale * row.weight * (classes ? boosts[row.x.label] : 1),
  }));
  const drawn = resampled(boosted, totalWeight(boosted), new Random(settings.seed, STREAMS.subsample));
  const folds = {
    foldOf: Int32Array.from(drawn, ({ fold }) => fold),
    sequence: Int32Array.from(drawn.keys()),
  };
  const weights = boosts.some((boost) => boost > 1) ? boosts.map((boost) => 1 / boost) : undefined;
  return {
    ...settings,
    set: { sample: examplesOf(drawn), rows: drawn.length, classes, weights },
    folds: { ...folds, tried: usableFolds(folds, mostFolds) },
  };
}

/** With a candidate in use, it and the two recipes nearest to it. More rows mostly call for a more flexible one. */
function fieldOf(settings: FitSettings, inUse?: Candidate): Candidate[] {
  if (settings.size !== undefined) return SIZED;
  const recipeOf = ({ title }: Candidate) => BY_FLEXIBILITY.findIndex((recipe) => title.startsWith(recipe));
  const recipes = candidatesFor(settings).filter((candidate) => recipeOf(candidate) >= 0);
  if (!inUse) return [...recipes, baselineFor(settings.head)];
  const first = Math.min(recipeOf(inUse), BY_FLEXIBILITY.length - 3);
  const isAlike = ({ title }: Candidate) =>
    title.endsWith(ON_LOG_SCALE) === inUse.title.endsWith(ON_LOG_SCALE);
  const near = recipes.filter((one) => isAlike(one) && recipeOf(one) >= first && recipeOf(one) < first + 3);
  return near.length ? near : recipes;
}

/** The search of a fit, on fewer folds. It `isClear` if the winner is well ahead of the candidate in use. */
export function* chooseRecipe(rows: readonly WeightedRow[], settings: FitSettings, inUse?: Candidate) {
  const problem = problemOn(rows, settings, inUse ? 2 : 3);
  const { winner, tried, trials } = yield* search(
    fieldOf(settings, inUse),
    problem.folds.tried,
    oneByOne(problem),
  );
  const own = trials.filter(({ candidate }) => candidate === inUse?.title);
  const rivals = trials.filter(({ candidate, fold }) => candidate === winner.title && fold < own.length);
  const [held, won] = [own, rivals].map((some) => sum(some.map(raceScoreOf)));
  return { ...validationOf(tried.winner, problem), winner, isClear: won < (1 - LEAD_TO_TAKE_OVER) * held };
}
