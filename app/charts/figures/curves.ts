// Metrics and size along the stream.
import { formatCount, formatPercent } from '../../core/format.ts';
import { mean, standardDeviation } from '../../core/statistics.ts';
import { type Curve, defaultWindow, recentMeans } from '../../metrics/curve.ts';
import { errorRate } from '../../metrics/error.ts';
import { inSentence, isOnline, type Metric } from '../../metrics/metric.ts';
import { errorOf, findMetric, METRICS } from '../../metrics/registry.ts';
import { repeatMistakes } from '../../metrics/stream.ts';
import { baselineOf, measureTitle, repeatErrorOf } from '../../studies/measure.ts';
import { measured, summariseRuns, type VariantResult } from '../../studies/comparison.ts';
import { labelOf } from '../../studies/kinds/registry.ts';
import { type Comparison, isActive } from '../../studies/experiment.ts';
import type { Figure, Series } from '../figure.ts';
import { learnerStyle } from '../palette.ts';
import { withFittedRange } from '../range.ts';
import { metricAxis, numberTwins, subtitleOf, VECTORS_AXIS } from './parts.ts';

export interface Quantity {
  along(curve: Curve): number[];
  /** The examples at which it was recorded, where those are not all of the curve's. */
  at?(curve: Curve): number[];
  /** False for a curve that did not keep it. */
  has?(curve: Curve): boolean;
  /** For a learner that has no curve, since it sees all the data at once. */
  level?: (result: VariantResult) => number | undefined;
  levelSuffix?: string;
}

/** The values at the places of the grid that the curve has reached. */
function resample(at: number[], values: number[], grid: number[]): number[] {
  if (at.every((place, i) => place === grid[i])) return values;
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
  const places = curves.map((curve) => quantity.at?.(curve) ?? curve.examples);
  const x = places.reduce((a, b) => ((b.at(-1) ?? 0) > (a.at(-1) ?? 0) ? b : a));
  const repeats = curves.map((curve, i) => resample(places[i], quantity.along(curve), x));
  const samples = x.map((_, i) => repeats.filter((values) => i < values.length).map((values) => values[i]));
  const line = { x, y: samples.map(mean) };
  if (curves.length === 1) return line;
  return { ...line, spread: samples.map(standardDeviation) };
}

function seriesOf(result: VariantResult, suffix: string, quantity: Quantity): Series[] {
  const style = learnerStyle(result.learner.name, result.learner.rowByRow);
  if (result.runs[0].mistakes !== null) {
    // A run that was stopped early would bend the mean where its curve ends.
    const runs = result.runs.filter((run) => isActive(run.status) || result.counted.includes(run));
    const curves = (runs.length ? runs : result.runs)
      .map((run) => run.curve)
      .filter((curve) => quantity.has?.(curve) ?? true);
    if (!curves.length) return [];
    return [{ label: result.title + suffix, style, kind: 'line', ...meanCurve(curves, quantity) }];
  }
  const level = result.runs.some((run) => run.status === 'finished') ? quantity.level?.(result) : undefined;
  if (level === undefined) return [];
  const label = result.title + (quantity.levelSuffix ?? '') + suffix;
  return [{ label, style, kind: 'level', x: [], y: [level] }];
}

export function allSeries(experiments: Comparison[], quantity: Quantity): Series[] {
  const labels = experiments.map((experiment) => labelOf(experiment, 32));
  const suffixOf = ({ id }: Comparison, position: number) => {
    if (position === 0) return '';
    const isAmbiguous = labels.filter((label) => label === labels[position]).length > 1;
    return ` · ${labels[position]}${isAmbiguous ? ` #${id}` : ''}`;
  };
  return numberTwins(
    experiments.flatMap((experiment, position) =>
      summariseRuns(experiment).flatMap((result) =>
        seriesOf(result, suffixOf(experiment, position), quantity).map((series) => ({
          ...series,
          key: `${experiment.id}/${result.variant}`,
        })),
      ),
    ),
  );
}

/** Known from the start, so that the axis stands still while the curves grow. */
function streamLength(experiments: Comparison[]): number {
  return experiments
    .flatMap(({ preflight, runs, config }) => [
      preflight.trainingRows * (config.sequences?.passes ?? 1),
      ...runs.map((run) => run.examples),
    ])
    .reduce((a, b) => Math.max(a, b));
}

/** From there on, a learner meets rows that it has learned. A model that goes on has its past before the first pass. */
function secondPass({ config, preflight: { standing, trainingRows } }: Comparison) {
  const at = (standing?.examples ?? 0) + trainingRows;
  return (config.sequences?.passes ?? 1) > 1 ? [{ from: at, to: at, label: 'Pass 2' }] : [];
}

export function frameOf(experiments: Comparison[]): Pick<Figure, 'subtitle' | 'x' | 'marks'> {
  const [open] = experiments;
  return {
    subtitle: subtitleOf(open),
    x: { title: 'Examples seen', unit: 'count', min: 0, max: streamLength(experiments) },
    marks: [
      ...open.preflight.changes.map(({ from, to }) => ({ from, to, label: from === to ? 'Shift' : 'Drift' })),
      ...secondPass(open),
    ],
  };
}

/** The mistake rate of repeating the last label, which the runs count alike when the order is the file's. */
function repeatSeries({ runs }: Comparison, window: number): Series[] {
  const curves = runs
    .filter(({ metrics }) => repeatMistakes.name in metrics)
    .map(({ curve }) => curve)
    .filter(({ examples }) => examples.length);
  if (!curves.length) return [];
  const { x, y } = meanCurve(curves, {
    along: ({ examples, metrics }) =>
      recentMeans(
        examples,
        examples.map((at, i) => (metrics[repeatMistakes.name][i] ?? 0) / at),
        window,
      ),
  });
  const label = `${repeatMistakes.title} (${formatPercent(repeatErrorOf({ runs }) ?? 0, 1)})`;
  return [{ label, key: repeatMistakes.name, style: null, twin: 1, kind: 'line', x, y }];
}

/** The metrics that the experiment's runs have curves of. */
export function curveMetrics({ config, runs }: Comparison): Metric[] {
  const isShown = ({ name }: Metric) =>
    name === errorOf(findMetric(config.metric)).name ||
    name === config.metric ||
    runs.some(({ curve }) => name in curve.metrics);
  return METRICS.filter((metric) => isOnline(metric) && isShown(metric));
}

/** The first experiment is the open one, and the others are laid over it. Only a mean has `recent` values. */
export function metricFigure(
  experiments: Comparison[],
  metric: Metric,
  { recent }: { recent: boolean },
): Figure {
  const window = recent && metric.isMean ? defaultWindow(streamLength(experiments)) : Infinity;
  const onTest = { metric, on: 'test' } as const;
  const series = allSeries(experiments, {
    along({ examples, metrics }) {
      const { power = 1 } = metric;
      const values = examples.map((_, i) => (metrics[metric.name]?.[i] ?? 0) ** power);
      return recentMeans(examples, values, window).map((value) => value ** (1 / power));
    },
    has: ({ metrics, examples }) => metric.name in metrics || !examples.length,
    // A total over the test rows cannot be set beside totals over the stream.
    level: (result) => (metric.unit === 'count' ? undefined : measured(onTest, result)?.mean),
    levelSuffix: `, test ${inSentence(metric)}`,
  });
  const online = { metric, on: 'online' } as const;
  const [name, whole] =
    metric === errorRate
      ? ['Mistake rate', 'Average mistake rate']
      : [metric.title, `${metric.title} so far`];
  const axisTitle = window < Infinity ? `${name}, last ${formatCount(window)} examples` : whole;
  const { y, level } = metricAxis(metric, axisTitle, baselineOf(online, experiments[0]));
  const title =
    measureTitle(online) + (experiments[0].config.sequences && metric === errorRate ? ' by row' : '');
  return withFittedRange({
    ...frameOf(experiments),
    title: window < Infinity ? title.replace('Online', 'Recent') : title,
    y,
    series: [...series, ...level, ...(metric === errorRate ? repeatSeries(experiments[0], window) : [])],
  });
}

export function sizeFigure(experiments: Comparison[], { unit }: { unit: 'vectors' | 'bytes' }): Figure {
  const inBytes = unit === 'bytes';
  return {
    ...frameOf(experiments),
    title: 'Model size',
    y: inBytes ? { title: 'Memory held', unit: 'bytes', min: 0 } : VECTORS_AXIS,
    series: allSeries(experiments, {
      along: (curve) => (inBytes ? curve.bytes : curve.size),
      level: (result) => (inBytes ? result.bytes : result.supportSize)?.mean,
    }),
  };
}
