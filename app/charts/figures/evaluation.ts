// How well a model ranks rows, and how far its probabilities can be trusted.
import { shorten } from '../../core/format.ts';
import { sum } from '../../core/statistics.ts';
import { counted } from '../../data/wording.ts';
import type { ReliabilityBin } from '../../metrics/tallies/reliability.ts';
import type { Evaluation, ThresholdCurve } from '../../models/views.ts';
import type { Axis, Figure, Series } from '../figure.ts';
import { errorsFigure, predictedFigure, seriesFigure } from './numbers.ts';

const MOST_POINTS = 400;

const rate = (title: string): Axis => ({ title, unit: 'percent', min: 0, max: 1 });

/** What comes of flagging so many positive and negative rows. */
function ratesOf(cuts: ThresholdCurve, positives: number, negatives: number) {
  const [allPositives, allNegatives] = [cuts.positives.at(-1) ?? 0, cuts.negatives.at(-1) ?? 0];
  const precision = positives / (positives + negatives);
  const prevalence = allPositives / (allPositives + allNegatives);
  return {
    recall: positives / allPositives,
    falsePositiveRate: negatives / allNegatives,
    flagged: (positives + negatives) / (allPositives + allNegatives),
    precision,
    prevalence,
    lift: precision / prevalence,
  };
}
type Rates = ReturnType<typeof ratesOf>;

interface Plot {
  title: string;
  label: string;
  x: [keyof Rates, Axis];
  y: [keyof Rates, Axis];
  /** The y of flagging at random, where x is 0 and where it is 1. */
  chance(rates: Rates): number[];
}

/** A curve over all thresholds, with a point where the model's own decision stands. */
function overThresholds(
  { classes, decision, confusion, score }: Evaluation,
  cuts: ThresholdCurve,
  { title, label, x: [across, x], y: [up, y], chance }: Plot,
): Figure {
  const positive = decision?.positive ?? 1;
  const stride = Math.ceil(cuts.positives.length / MOST_POINTS);
  const points = cuts.positives
    .map((positives, i) => ratesOf(cuts, positives, cuts.negatives[i]))
    .filter((_, i, { length }) => i === 0 || (length - 1 - i) % stride === 0);
  const found = confusion[positive][positive];
  const own = ratesOf(cuts, found, sum(confusion.map((row) => row[positive])) - found);
  const through = (all: Rates[]) => ({ x: all.map((one) => one[across]), y: all.map((one) => one[up]) });
  const decided: Series = { label: 'Its threshold', style: 1, kind: 'points', ...through([own]) };
  return {
    title,
    subtitle: `Finding ${shorten(classes[positive], 32)} in ${counted(score.examples, 'row')}`,
    x,
    y,
    series: [
      { label, style: 0, kind: 'line', ...through(points) },
      ...(own.flagged ? [decided] : []),
      { label: 'Chance', style: null, kind: 'line', x: [0, 1], y: chance(own) },
    ],
  };
}

export function rocFigure(evaluation: Evaluation, cuts: ThresholdCurve): Figure {
  const fromOrigin = { ...cuts, positives: [0, ...cuts.positives], negatives: [0, ...cuts.negatives] };
  return overThresholds(evaluation, fromOrigin, {
    title: 'ROC curve',
    label: `Model (area ${evaluation.metrics.auc?.toFixed(3)})`,
    x: ['falsePositiveRate', rate('False positive rate')],
    y: ['recall', rate('True positive rate')],
    chance: () => [0, 1],
  });
}

function precisionRecallFigure(evaluation: Evaluation, cuts: ThresholdCurve): Figure {
  return overThresholds(evaluation, cuts, {
    title: 'Precision and recall',
    label: `Model (average precision ${evaluation.metrics.averagePrecision?.toFixed(3)})`,
    x: ['recall', rate('Recall')],
    y: ['precision', rate('Precision')],
    chance: ({ prevalence }) => [prevalence, prevalence],
  });
}

function liftFigure(evaluation: Evaluation, cuts: ThresholdCurve): Figure {
  return overThresholds(evaluation, cuts, {
    title: 'Lift',
    label: 'Model',
    x: ['flagged', rate('Rows flagged, the likeliest first')],
    y: ['lift', { title: 'Times as many finds as by chance', unit: 'plain', min: 0 }],
    chance: () => [1, 1],
  });
}

function reliabilityFigure({ classes, decision }: Evaluation, bins: ReliabilityBin[]): Figure {
  const [x, y] = [bins.map(({ predicted }) => predicted), bins.map(({ observed }) => observed)];
  const [min, max] = [
    Math.floor(10 * Math.min(...x, ...y)) / 10,
    Math.max(0.1, Math.ceil(10 * Math.max(...x, ...y)) / 10),
  ];
  const range = { min: Math.min(min, 0.9), max };
  const subject = decision ? shorten(classes[decision.positive], 32) : 'the class that is named';
  return {
    title: 'Reliability',
    subtitle: `The probability of ${subject}, in groups of about ${counted(bins[0].rows, 'row')}`,
    x: { ...rate('Probability given'), ...range },
    y: { ...rate('Share that came true'), ...range },
    series: [
      { label: 'Model', style: 0, kind: 'marked-line', x, y },
      { label: 'Perfect', style: null, kind: 'line', x: [range.min, max], y: [range.min, max] },
    ],
  };
}

export const EVALUATION_PANELS = [
  'precision-recall',
  'lift',
  'roc',
  'reliability',
  'predicted',
  'errors',
  'series',
] as const;
type EvaluationPanel = (typeof EVALUATION_PANELS)[number];

/** Leaves out a panel that needs probabilities, two classes, a number or a series, where the evaluation has none. */
export function evaluationFigures(
  evaluation: Evaluation,
  panels: readonly EvaluationPanel[] = EVALUATION_PANELS,
): Figure[] {
  const { cuts, reliability, numbers } = evaluation;
  const figures: Record<EvaluationPanel, () => Figure | null | undefined> = {
    'precision-recall': () => cuts && precisionRecallFigure(evaluation, cuts),
    lift: () => cuts && liftFigure(evaluation, cuts),
    roc: () => cuts && rocFigure(evaluation, cuts),
    reliability: () => reliability && reliabilityFigure(evaluation, reliability),
    predicted: () => numbers && predictedFigure(numbers),
    errors: () => numbers && errorsFigure(numbers),
    series: () => numbers && seriesFigure(numbers),
  };
  return panels.flatMap((panel) => figures[panel]() ?? []);
}
