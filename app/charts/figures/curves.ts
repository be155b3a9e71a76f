// Mistakes and size along the stream.
import { formatCount, shorten } from '../../core/format.ts';
import { summariseRuns, type VariantResult } from '../../studies/comparison.ts';
import { type Curve, defaultWindow, recentMistakeRates } from '../../studies/curve.ts';
import type { Experiment } from '../../studies/experiment.ts';
import { mean, standardDeviation } from '../../core/statistics.ts';
import type { Figure, Series } from '../figure.ts';
import { learnerStyle } from '../palette.ts';
import { baseline, errorRange, numberTwins, subtitleOf, VECTORS_AXIS } from './parts.ts';

/** The share of a curve whose swings do not count towards the axis's range. */
const EARLY_SHARE = 0.05;

interface Quantity {
  along(curve: Curve): number[];
  /** For a learner that has no curve, since it sees all the data at once. */
  level(result: VariantResult): number | undefined;
  levelSuffix: string;
}

/** The values at the places of the grid that the curve has reached. */
function resample(at: number[], values: number[], grid: number[]): number[] {
  let next = 0;
  return grid
    .filter((place) => place <= at[at.length - 1])
    .map((place) => {
      while (at[next] < place) next++;
      if (next === 0) return values[0];
      const share = (at[next] - place) / (at[next] - at[next - 1]);
      return values[next] + share * (values[next - 1] - values[next]);
    });
}

/** Each point is the mean of the repeats that have come that far. */
function meanCurve(curves: Curve[], quantity: Quantity): Pick<Series, 'x' | 'y' | 'spread'> {
  const lengthOf = (curve: Curve) => curve.examples.at(-1) ?? 0;
  const x = curves.reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a)).examples;
  const repeats = curves.map((curve) => resample(curve.examples, quantity.along(curve), x));
  const samples = x.map((_, i) => repeats.filter((values) => i < values.length).map((values) => values[i]));
  const line = { x, y: samples.map(mean) };
  if (curves.length === 1) return line;
  return { ...line, spread: samples.map(standardDeviation) };
}

function seriesOf(result: VariantResult, suffix: string, quantity: Quantity): Series[] {
  const style = learnerStyle(result.learner.name);
  if (result.runs.every((run) => run.mistakes !== null)) {
    const curves = result.runs.map((run) => run.curve);
    return [{ label: result.title + suffix, style, kind: 'line', ...meanCurve(curves, quantity) }];
  }
  const level = result.runs.some((run) => run.status === 'finished') ? quantity.level(result) : undefined;
  if (level === undefined) return [];
  return [{ label: result.title + quantity.levelSuffix + suffix, style, kind: 'level', x: [], y: [level] }];
}

function allSeries(experiments: Experiment[], quantity: Quantity): Series[] {
  const suffixOf = ({ name, id }: Experiment, position: number) => {
    if (position === 0) return '';
    const isAmbiguous = experiments.some((other) => other.name === name && other.id !== id);
    return ` · ${shorten(name, 32)}${isAmbiguous ? ` #${id}` : ''}`;
  };
  return numberTwins(
    experiments.flatMap((experiment, position) =>
      summariseRuns(experiment.runs).flatMap((result) =>
        seriesOf(result, suffixOf(experiment, position), quantity),
      ),
    ),
  );
}

/** Known from the start, so that the axis stands still while the curves grow. */
function streamLength(experiments: Experiment[]): number {
  return experiments
    .flatMap(({ survey, runs }) => [survey.trainingRows, ...runs.map((run) => run.examples)])
    .reduce((a, b) => Math.max(a, b));
}

function frameOf(experiments: Experiment[]): Pick<Figure, 'subtitle' | 'x' | 'marks'> {
  const [open] = experiments;
  return {
    subtitle: subtitleOf(open),
    x: { title: 'Examples seen', unit: 'count', log: false, min: 0, max: streamLength(experiments) },
    marks: open.survey.changes.map(({ from, to }) => ({ from, to, label: from === to ? 'Shift' : 'Drift' })),
  };
}

function settledValues({ kind, x, y, spread }: Series): number[] {
  if (kind === 'level') return y;
  const from = EARLY_SHARE * x[x.length - 1];
  return y.flatMap((value, i) =>
    x[i] < from ? [] : [-1, 1].map((side) => value + side * (spread?.[i] ?? 0)),
  );
}

/** The first experiment is the open one, and the others are laid over it. */
export function mistakeFigure(experiments: Experiment[], { recent }: { recent: boolean }): Figure {
  const window = defaultWindow(streamLength(experiments));
  const series = allSeries(experiments, {
    along: (curve) => recentMistakeRates(curve, recent ? window : Infinity),
    level: (result) => result.testError?.mean,
    levelSuffix: ', test error',
  });
  const { majorityError } = experiments[0].survey;
  const range = errorRange(series.flatMap(settledValues), majorityError);
  return {
    ...frameOf(experiments),
    title: recent ? 'Recent mistakes' : 'Online mistakes',
    y: {
      title: recent ? `Mistake rate, last ${formatCount(window)} examples` : 'Average mistake rate',
      unit: 'percent',
      log: false,
      ...range,
    },
    series: [...series, baseline(majorityError, range)],
  };
}

export function sizeFigure(experiments: Experiment[], { unit }: { unit: 'vectors' | 'bytes' }): Figure {
  const inBytes = unit === 'bytes';
  return {
    ...frameOf(experiments),
    title: 'Model size',
    y: inBytes ? { title: 'Memory held', unit: 'bytes', log: false, min: 0 } : VECTORS_AXIS,
    series: allSeries(experiments, {
      along: (curve) => (inBytes ? curve.bytes : curve.size),
      level: (result) => (inBytes ? result.bytes : result.supportSize)?.mean,
      levelSuffix: '',
    }),
  };
}
