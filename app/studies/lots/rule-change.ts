// Whether the labels still follow the rule that they did, and which old rows give way if they do not.
import { onlyFeatures } from '../../core/example.ts';
import type { HeldOutPrediction } from '../../core/prediction.ts';
import { mean } from '../../core/statistics.ts';
import { relay } from '../../core/steps.ts';
import { isNumeric } from '../../core/target.ts';
import { type Encoding, usedColumns } from '../../data/encoding/schema.ts';
import { columnsOf } from '../../learners/fit/axes.ts';
import type { Predictor } from '../../models/predictor.ts';
import type { Candidate } from '../fit/candidate.ts';
import type { FitSettings } from '../fit/problem.ts';
import { isDateColumn } from '../splits/dates.ts';
import {
  answersOf,
  blindLosses,
  expectedLoss,
  isClearlyAbove,
  missOf,
  rowLoss,
  ruleLosses,
} from './losses.ts';
import { fitAfresh } from './refit.ts';
import { examplesOf, reweighted, totalWeight, type WeightedRow } from './weighted-rows.ts';

/** In standard errors. A false alarm costs the past, so it takes more than a plain comparison does. */
const EVIDENCE = 2.5;
/** A change is worth following from this share of the loss on, and from this many nats a row. */
const LEAST_GAIN = { share: 0.1, nats: 0.03 };
/** The least share of the old rows that it costs to favour the recent ones, or else merely to take them in. */
const LEAST_CONFLICT = { faded: 0.02, pooled: 0.15 };
const FEWEST_ROWS = { change: 40, judges: 15, judgesOfNoise: 40 };
const MOST_JUDGED_ROWS = 2000;
/** Old rows that give way keep at most this share of their weight, and weigh at most this share of the recent ones. */
const FADED = { ofOwn: 0.25, ofRecent: 1 / 3 };
/** Labels are noise only to a model that expected to explain this share of them. */
const EXPECTED_SKILL = 0.2;

/** The model lost clearly more on the rows than its own probabilities foretold. */
export const isSurprising = (answers: readonly HeldOutPrediction[]) =>
  isClearlyAbove(answers.map(rowLoss), answers.map(expectedLoss), EVIDENCE, LEAST_GAIN.share);

export type Finding = { kind: 'same' | 'noise' } | { kind: 'changed'; past: WeightedRow[] };

/** A later date must not explain a change away. */
function withoutDates(encoding: Encoding): (row: WeightedRow) => WeightedRow {
  const dates = new Set(
    usedColumns(encoding).flatMap(({ column, indices }) => (isDateColumn(column) ? indices : [])),
  );
  return (row) => (dates.size ? { ...row, x: onlyFeatures(row.x, (feature) => !dates.has(feature)) } : row);
}

/** Whether a row lies within the ranges and the categories of those rows. Beyond them, there is no rule to contradict. */
function withinRangeOf(rows: readonly WeightedRow[]): (row: WeightedRow) => boolean {
  const ranges = new Map(
    Array.from(columnsOf(examplesOf(rows)), ([feature, values]) => {
      const sorted = Float64Array.from(values.length < rows.length ? [0, ...values] : values).sort();
      return [feature, [sorted[0], sorted[sorted.length - 1]]];
    }),
  );
  return ({ x }) =>
    x.values.every((value, cell) => {
      const [low, high] = ranges.get(x.indices[cell]) ?? [0, 0];
      return value >= low && value <= high;
    });
}

const isContradicted = (answer: HeldOutPrediction) => missOf(answer) > 0.5;

/**
 * Fits a model to all the rows as they weigh, one with the past faded and one without it. The rule has changed if less
 * of the past is better on recent rows, and if no model serves both. New ranges, other shares of the classes or noisier
 * labels are no change.
 */
export function* examineRule(
  rows: { past: readonly WeightedRow[]; recent: readonly WeightedRow[] },
  earlier: Predictor,
  candidate: Candidate,
  settings: FitSettings,
): Generator<number, Finding> {
  const [past, recent] = [rows.past, rows.recent].map((own) => own.map(withoutDates(settings.encoding)));
  const [oldJudges, older] = [past.filter(({ fold }) => fold === 0), past.filter(({ fold }) => fold > 0)];
  const [isWithin, newer] = [withinRangeOf(past), recent.filter(({ fold }) => fold % 2 === 0)];
  const places = [...recent.keys()]
    .filter((at) => recent[at].fold % 2 === 1 && isWithin(recent[at]))
    .slice(-MOST_JUDGED_ROWS);
  const newJudges = places.map((at) => recent[at]);
  if (
    recent.length < FEWEST_ROWS.change ||
    places.length < FEWEST_ROWS.judges ||
    [oldJudges, older, newer].some(({ length }) => !length)
  )
    return { kind: 'same' };
  const fading = (old: readonly WeightedRow[], fresh: readonly WeightedRow[]) =>
    Math.min(FADED.ofOwn, (FADED.ofRecent * totalWeight(fresh)) / totalWeight(old));
  const ask = (predictor: Predictor, asked: readonly WeightedRow[], done: number) =>
    relay(answersOf(predictor, examplesOf(asked)), () => done);
  const conflictIn = (answers: readonly HeldOutPrediction[]) =>
    totalWeight(oldJudges.filter((_, i) => isContradicted(answers[i]))) / totalWeight(oldJudges);
  function* tryWith(factor: number, turn: number) {
    const taught = [...(factor ? reweighted(older, factor) : []), ...newer];
    const steps = fitAfresh(candidate, taught, settings, 'trial');
    const { predictor } = yield* relay(steps, (done) => (turn + done) / 3);
    const conflict = conflictIn(yield* ask(predictor, oldJudges, (turn + 1) / 3));
    return { predictor, conflict, losses: ruleLosses(yield* ask(predictor, newJudges, (turn + 1) / 3)) };
  }

  const alone = yield* tryWith(0, 0);
  const asTheyCame = places.map((at) => rows.recent[at]);
  const foretold = yield* ask(earlier, asTheyCame, 1 / 3);
  const blind = blindLosses(foretold);
  const isNoise =
    newJudges.length >= FEWEST_ROWS.judgesOfNoise &&
    mean(foretold.map(expectedLoss)) < (1 - EXPECTED_SKILL) * mean(blind) &&
    ![alone.losses, ruleLosses(foretold)].some((losses) => isClearlyAbove(blind, losses, EVIDENCE, 0));
  if (isNoise) return { kind: 'noise' };

  const [faded, pooled] = [yield* tryWith(fading(older, newer), 1), yield* tryWith(1, 2)];
  const best = mean(alone.losses) < mean(faded.losses) ? alone : faded;
  const isBetter =
    isClearlyAbove(pooled.losses, best.losses, EVIDENCE, LEAST_GAIN.share) &&
    mean(pooled.losses) > mean(best.losses) + (isNumeric(settings.head) ? 0 : LEAST_GAIN.nats);
  const asTheyWere = rows.past.filter(({ fold }) => fold === 0);
  const isConflict =
    faded.conflict > pooled.conflict + LEAST_CONFLICT.faded ||
    pooled.conflict > conflictIn(yield* ask(earlier, asTheyWere, 1)) + LEAST_CONFLICT.pooled;
  if (!isBetter || !isConflict) return { kind: 'same' };
  const answers = yield* ask(best.predictor, past, 1);
  // Of a class that has not come lately, the recent rows say nothing.
  const seen = new Set(recent.map(({ x }) => x.label));
  const standing = rows.past.filter(
    ({ x }, i) => !isContradicted(answers[i]) || !(isNumeric(settings.head) || seen.has(x.label)),
  );
  return { kind: 'changed', past: reweighted(standing, fading(past, recent)) };
}
