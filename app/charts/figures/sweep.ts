// A metric against size.
import { describeLearner } from '../../learners/choice.ts';
import {
  baselineOf,
  measureOf,
  measureTitle,
  summariseRuns,
  type VariantResult,
} from '../../studies/comparison.ts';
import type { Comparison } from '../../studies/experiment.ts';
import type { Figure, Series } from '../figure.ts';
import { learnerStyle } from '../palette.ts';
import { fitted } from '../range.ts';
import { metricAxis, numberTwins, subtitleOf, VECTORS_AXIS } from './parts.ts';

/** A sweep runs each learner that takes a budget at all the budgets in a row; those runs make one line. */
function linesOf({ runs, config }: Comparison): VariantResult[][] {
  const lines: VariantResult[][] = [];
  for (const result of summariseRuns({ runs, config })) {
    const line = lines.at(-1);
    const isSwept = result.budget !== null && line?.[0].learner.name === result.learner.name;
    if (isSwept && line.length < config.budgets.length) line.push(result);
    else lines.push([result]);
  }
  return lines;
}

function seriesOf(line: VariantResult[], { id }: Comparison): Series {
  const [{ learner, title, variant: first }] = line;
  const points = line
    .filter(({ runs }) => runs.some((run) => run.status === 'finished'))
    .flatMap(({ variant, supportSize: size, score }) => (size && score ? [{ variant, size, score }] : []))
    .sort((a, b) => a.size.mean - b.size.mean);
  return {
    label: line.length > 1 ? describeLearner(learner).title : title,
    key: line.length > 1 ? `${id}/from ${first}` : `${id}/${first}`,
    style: learnerStyle(learner.name),
    kind: line.length > 1 ? 'marked-line' : 'points',
    x: points.map(({ size }) => size.mean),
    y: points.map(({ score }) => score.mean),
    spread: points.map(({ score }) => score.sd),
    variants: points.map(({ variant }) => variant),
  };
}

/** By the measure that ranks the comparison. */
export function againstSizeFigure(experiment: Comparison): Figure {
  const measure = measureOf(experiment.config);
  const series = numberTwins(linesOf(experiment).map((line) => seriesOf(line, experiment))).filter(
    ({ x }) => x.length,
  );
  const name = measureTitle(measure).replace('mistakes', 'mistake rate');
  const { y, level } = metricAxis(measure.metric, name, baselineOf(measure, experiment));
  const sizes = series.flatMap(({ x }) => x);
  return fitted({
    title: `${name} against size`,
    subtitle: subtitleOf(experiment),
    x: {
      ...VECTORS_AXIS,
      log: true,
      min: 0.8 * Math.max(1, sizes.length ? Math.min(...sizes) : 1),
      max: 1.25 * Math.max(10, ...sizes),
    },
    y,
    series: [...series, ...level],
    marks: [],
  });
}
