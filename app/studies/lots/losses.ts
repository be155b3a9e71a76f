// What the learning of a lot asks of a prediction. It holds for classes and for a number.
import type { LabelledExample } from '../../core/example.ts';
import type { HeldOutPrediction } from '../../core/prediction.ts';
import { dot, mean, quantile, standardDeviation, sum } from '../../core/statistics.ts';
import { USUAL_INTERVAL } from '../../models/number-head.ts';
import { LoadedPredictor, type Predictor } from '../../models/predictor.ts';

/** No row counts as less likely than this, so that one of them cannot decide a comparison. */
const LEAST_CHANCE = 1e-4;
const BLOCK_ROWS = 1024;
/** The scores of a descent are log odds as they stand. */
const OWN_ODDS = { slope: 1, bias: 0 };
/** Of normal errors, the mean size as a share of the usual interval's half width. */
const MEAN_ERROR = 0.485;
const SHARPNESSES = [0.25, 0.5, 1, 2];
const SCALING_ROUNDS = 15;

/** With probabilities, even if its head has not been fitted. */
export function* answersOf(
  predictor: Predictor,
  rows: readonly LabelledExample[],
): Generator<void, HeldOutPrediction[]> {
  const { head } = predictor;
  const own =
    head.target === 'number'
      ? { ...head, interval: USUAL_INTERVAL }
      : { ...head, calibration: head.calibration?.slope ? head.calibration : OWN_ODDS };
  const loaded = new LoadedPredictor({ ...predictor, head: own });
  const answers: HeldOutPrediction[] = [];
  for (let first = 0; first < rows.length; first += BLOCK_ROWS) {
    const predictions = loaded.predict(rows.slice(first, first + BLOCK_ROWS));
    answers.push(...predictions.map((prediction, i) => ({ label: rows[first + i].label, prediction })));
    yield;
  }
  return answers;
}

const surprisal = (chance: number) => -Math.log(Math.max(LEAST_CHANCE, chance));
const chancesOf = ({ prediction }: HeldOutPrediction) => Array.from(prediction.probabilities ?? []);

const isNumber = ({ prediction }: HeldOutPrediction) => prediction.interval !== undefined;
const reachOf = ({ prediction: { label, interval = [label, label] } }: HeldOutPrediction) =>
  interval[1] - label;

/** The log loss, or the size of a number's error. */
export const rowLoss = ({ label, prediction }: HeldOutPrediction) =>
  prediction.interval
    ? Math.abs(label - prediction.label)
    : surprisal(prediction.probabilities?.[label] ?? 0);

/** The loss that the model itself expects on the row. */
export const expectedLoss = (answer: HeldOutPrediction) =>
  isNumber(answer) ? MEAN_ERROR * reachOf(answer) : sum(chancesOf(answer).map((p) => p * surprisal(p)));

/** How far the answer is from the label, from 0 to 1. Above a half, it contradicts the label. */
export const missOf = (answer: HeldOutPrediction) =>
  isNumber(answer)
    ? rowLoss(answer) / (rowLoss(answer) + reachOf(answer)) || 0
    : 1 - (answer.prediction.probabilities?.[answer.label] ?? 0);

function lossesUnderShares(answers: readonly HeldOutPrediction[], sharpness: number): number[] {
  const odds = answers.map((answer) => chancesOf(answer).map((p) => Math.max(LEAST_CHANCE, p) ** sharpness));
  const counts = odds[0].map((_, c) => answers.filter(({ label }) => label === c).length);
  let factors = counts.map((count) => Number(count > 0));
  const totalOf = (row: number[]) => dot(row, factors);
  // Iterative scaling: each class's factor brings its summed probability to its count.
  for (let round = 0; round < SCALING_ROUNDS; round++) {
    const totals = odds.map(totalOf);
    factors = counts.map((count, c) => count / odds.reduce((all, row, i) => all + row[c] / totals[i], 0));
  }
  return answers.map(({ label }, i) => surprisal((odds[i][label] * factors[label]) / totalOf(odds[i])));
}

/** The losses of a model that knows how common each label is among these rows, and nothing else. */
export function blindLosses(answers: readonly HeldOutPrediction[]): number[] {
  if (!isNumber(answers[0])) return lossesUnderShares(answers, 0);
  const labels = answers.map(({ label }) => label);
  const median = quantile(labels, 0.5);
  return labels.map((label) => Math.abs(label - median));
}

/** The losses once a model of classes is told that too, and how sure to be. What is left to go wrong is its rule. */
export const ruleLosses = (answers: readonly HeldOutPrediction[]) =>
  isNumber(answers[0])
    ? answers.map(rowLoss)
    : SHARPNESSES.map((sharpness) => lossesUnderShares(answers, sharpness)).reduce((best, losses) =>
        sum(losses) < sum(best) ? losses : best,
      );

/** Whether the first losses are above the second, row by row, by that many standard errors and by that share. */
export function isClearlyAbove(
  first: readonly number[],
  second: readonly number[],
  errors: number,
  share: number,
): boolean {
  if (first.length < 2) return false;
  const gaps = first.map((loss, i) => loss - second[i]);
  const least = Math.max((errors * standardDeviation(gaps)) / Math.sqrt(gaps.length), share * mean(second));
  return mean(gaps) > least;
}
