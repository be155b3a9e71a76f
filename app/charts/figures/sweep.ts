// A metric against size, and against the setting that a sweep varies.
import { InputError } from '../../core/errors.ts';
import { flagOf, message } from '../../core/message.ts';
import type { LearnerChoice } from '../../models/history.ts';
import { baselineOf, measureOf, measureTitle } from '../../studies/measure.ts';
import { titlesOf } from '../../studies/variants.ts';
import { summariseRuns, type VariantResult } from '../../studies/comparison.ts';
import type { Comparison } from '../../studies/experiment.ts';
import { settingTitle, type Sweep, takes } from '../../studies/sweep.ts';
import type { Axis, Figure, Series } from '../figure.ts';
import { learnerStyle } from '../palette.ts';
import { withFittedRange } from '../range.ts';
import { metricAxis, numberTwins, subtitleOf, VECTORS_AXIS } from './parts.ts';

/** Values that span more than this ratio are set on a logarithmic axis. */
const LOG_RATIO = 8;

/** The results that differ in that setting alone. A learner's results come in a row, with the budget changing fastest. */
function linesAlong(setting: string, experiment: Comparison): VariantResult[][] {
  const { sweep, budgets } = experiment.config;
  const results = summariseRuns(experiment);
  const lines: VariantResult[][] = [];
  while (results.length) {
    const [{ learner }] = results;
    const values = sweep && takes(learner, sweep.name) ? sweep.values.length : 1;
    const sizes = (takes(learner, 'budget') && budgets.length) || 1;
    const lineOf = (_: unknown, i: number) => (setting === 'budget' ? Math.floor(i / sizes) : i % sizes);
    lines.push(...Map.groupBy(results.splice(0, values * sizes), lineOf).values());
  }
  return lines;
}

function without(setting: string, { gamma, parameters, ...choice }: LearnerChoice): LearnerChoice {
  return { ...choice, parameters: { ...parameters, [setting]: null }, ...(setting !== 'gamma' && { gamma }) };
}

/** `placeOf` is told a result's position in its line. */
function seriesAlong(
  setting: string,
  experiment: Comparison,
  placeOf: (result: VariantResult, position: number) => number,
): Series[] {
  const lines = linesAlong(setting, experiment);
  const heads = lines.map((line) => (line.length > 1 ? without(setting, line[0].learner) : line[0].learner));
  const titles = titlesOf(heads);
  const all = lines.map((line, i): Series => {
    const [{ learner, title, variant }] = line;
    const points = line
      .flatMap(({ score, ...result }, position) =>
        score && result.runs.some((run) => run.status === 'finished')
          ? [{ ...result, score, x: placeOf(line[position], position) }]
          : [],
      )
      .sort((a, b) => a.x - b.x);
    const isLevel = setting !== 'budget' && !takes(learner, setting);
    return {
      label: line.length > 1 ? titles[i] : title,
      key: `${experiment.id}/${variant}${line.length > 1 ? ` along ${setting}` : ''}`,
      style: learnerStyle(learner.name, learner.rowByRow),
      y: points.map(({ score }) => score.mean),
      ...(isLevel
        ? { kind: 'level', x: [] }
        : {
            kind: line.length > 1 ? 'marked-line' : 'points',
            x: points.map(({ x }) => x),
            spread: points.map(({ score }) => score.sd),
            variants: points.map((point) => point.variant),
          }),
    };
  });
  return numberTwins(all).filter(({ y }) => y.length);
}

/** By the measure that ranks the comparison. */
function scoresAgainst(name: string, x: Axis, series: Series[], experiment: Comparison): Figure {
  const measure = measureOf(experiment.config);
  const title = measureTitle(measure).replace('mistakes', 'mistake rate');
  const { y, level } = metricAxis(measure.metric, title, baselineOf(measure, experiment));
  return withFittedRange({
    title: `${title} against ${name}`,
    subtitle: subtitleOf(experiment),
    x,
    y,
    series: [...series, ...level],
  });
}

export function againstSizeFigure(experiment: Comparison): Figure {
  const series = seriesAlong('budget', experiment, ({ supportSize }) => supportSize?.mean ?? 0);
  const sizes = series.flatMap(({ x }) => x);
  const range = {
    min: 0.8 * Math.max(1, sizes.length ? Math.min(...sizes) : 1),
    max: 1.25 * Math.max(10, ...sizes),
  };
  return scoresAgainst('size', { ...VECTORS_AXIS, log: true, ...range }, series, experiment);
}

/** Words, and a 0 among numbers that need a logarithmic axis, have no place on a scale, so they stand in the order given. */
function sweepAxis({ name, values }: Sweep): Axis {
  const axis = { title: settingTitle(name), unit: 'plain' } as const;
  const numbers = values.filter((value) => typeof value === 'number');
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  const isWide = high > LOG_RATIO * Math.min(...numbers.filter((value) => value > 0));
  if (numbers.length < values.length || low === high || (isWide && low <= 0)) {
    return { ...axis, names: values.map(String), min: -0.5, max: values.length - 0.5 };
  }
  if (isWide) return { ...axis, log: true, min: low / 1.25, max: 1.25 * high };
  return { ...axis, min: low - (high - low) / 20, max: high + (high - low) / 20 };
}

/** A learner that does not take the setting is a level. */
export function sweepFigure(experiment: Comparison): Figure {
  const { sweep } = experiment.config;
  if (!sweep) throw new InputError(message`That chart needs ${{ setting: 'sweep' }}.`);
  const x = sweepAxis(sweep);
  const series = seriesAlong(sweep.name, experiment, (_, i) => (x.names ? i : Number(sweep.values[i])));
  return scoresAgainst(flagOf(sweep.name), x, series, experiment);
}
