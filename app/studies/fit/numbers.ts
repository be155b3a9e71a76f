// What a fit adds around a candidate when the label is a number: the label's scale, and trends past the training range.
import type { LabelledExample } from '../../core/example.ts';
import type { HeldOutPrediction } from '../../core/prediction.ts';
import { mean, quantile, standardDeviation } from '../../core/statistics.ts';
import { relay } from '../../core/steps.ts';
import { scaled, unscaled } from '../../data/encoding/transform.ts';
import { type DescentStep, withRowsChanged } from '../../learners/fit/descent.ts';
import { ON_LOG_SCALE } from '../../learners/fit/recipes.ts';
import { amended, type Model } from '../../models/model.ts';
import { lessonOf, type NumberHead, numberOf, outputOf } from '../../models/number-head.ts';
import type { Predictor } from '../../models/predictor.ts';
import { Scorer } from '../../models/scorer.ts';
import type { Candidate } from './candidate.ts';
import { findTrends } from './trends.ts';

/** Points of the curve that stands in for the logarithm, in each factor of e. It goes this many such factors past the labels. */
const LOG_CURVE = { density: 8, reach: 2 };
/** Labels near 0 count as this share of the mean more, so that the logarithm does not dwell on them. */
const LOG_SHIFT = 0.05;
const SMEARING_ROWS = 5000;

/** The label, or just beyond the others if it is a wild one. */
export const tamed = ({ scale }: NumberHead, label: number) =>
  scale.curve ? unscaled(scale, scaled(scale, label)) : label;

/** For labels from 0 on. */
function logScale(head: NumberHead, sample: readonly LabelledExample[]): NumberHead['scale'] {
  const labels = sample.map(({ label }) => Math.max(0, tamed(head, label)));
  const [low, high] = [labels.reduce((a, b) => Math.min(a, b)), labels.reduce((a, b) => Math.max(a, b))];
  const shift = Math.max(0, LOG_SHIFT * head.mean - low);
  const [from, to] = [
    Math.log(low + shift) - LOG_CURVE.reach,
    Math.log(high + shift) + (head.scale.curve ? 0 : LOG_CURVE.reach),
  ];
  const scores = Array.from(
    { length: Math.ceil((to - from) * LOG_CURVE.density) + 1 },
    (_, i) => from + i / LOG_CURVE.density,
  );
  const logs = labels.map((label) => Math.log(label + shift));
  const curve = { values: scores.map((score) => Math.exp(score) - shift), scores };
  return { curve, offset: mean(logs), factor: 1 / (standardDeviation(logs) || 1) };
}

/** The exponential of a mean logarithm falls short of the mean. This moves the scale by the shortfall (Duan 1983). */
function smeared(
  { kernel, hypothesis }: Predictor,
  { scale }: NumberHead,
  lessons: readonly LabelledExample[],
) {
  const rows = lessons.slice(0, SMEARING_ROWS);
  const predictions = new Scorer(kernel, hypothesis).predict(rows);
  const errors = rows.map(({ label }, i) => (label - outputOf(predictions[i].scores)) / scale.factor);
  // A few wild labels must not raise every prediction.
  const most = 3 * quantile(errors.map(Math.abs), 0.9);
  return {
    ...scale,
    offset: scale.offset + Math.log(mean(errors.map((error) => Math.exp(Math.min(most, error))))),
  };
}

function* trainForNumber(
  candidate: Candidate,
  head: NumberHead,
  ...[set, settings, stage]: Parameters<Candidate['train']>
): Generator<DescentStep, Model> {
  const lessons = withRowsChanged(set, (rows) => rows.map((x) => lessonOf(head, x)));
  const model = yield* relay(
    candidate.train(lessons, { ...settings, head }, stage),
    ({ fraction, outputsOn }) => ({
      fraction,
      lossOn:
        outputsOn &&
        ((rows: readonly LabelledExample[]) =>
          Math.sqrt(mean(outputsOn(rows).map((output, i) => (numberOf(head, output) - rows[i].label) ** 2)))),
    }),
  );
  const isLog = settings.head.target === 'number' && head.scale !== settings.head.scale;
  const own = { ...head, scale: isLog ? smeared(model.predictor, head, lessons.sample) : head.scale };
  const trends =
    candidate.isBaseline || settings.size !== undefined
      ? []
      : yield* relay(findTrends({ ...model.predictor, head: own }, set.sample), () => ({ fraction: 1 }));
  return amended(model, { predictor: { head: { ...own, trends } } });
}

/** The same candidate for classes. For a number, it is taught the labels on the head's scale. */
export const forAnyTarget = (candidate: Candidate): Candidate => ({
  ...candidate,
  train: (set, settings, stage) =>
    settings.head.target === 'number'
      ? trainForNumber(candidate, settings.head, set, settings, stage)
      : candidate.train(set, settings, stage),
});

/** For a skewed label, whose errors grow with it. */
export const onLogScale = (candidate: Candidate): Candidate => ({
  title: candidate.title + ON_LOG_SCALE,
  train(set, settings, stage) {
    const head = settings.head as NumberHead;
    return trainForNumber(candidate, { ...head, scale: logScale(head, set.sample) }, set, settings, stage);
  },
});

/** What the race goes by: the mean squared error as a share of the labels' variance, as the Brier score is for classes. */
export function squaredErrorShare(head: NumberHead, rows: readonly HeldOutPrediction[]): number {
  return mean(
    rows.map(({ label, prediction }) => ((tamed(head, label) - prediction.label) * head.scale.factor) ** 2),
  );
}
