// Error against size.
import { findLearner } from '../../learners/choice.ts';
import { type Measure, measureOf, summariseRuns, type VariantResult } from '../../studies/comparison.ts';
import type { Experiment } from '../../studies/experiment.ts';
import type { Figure, Series } from '../figure.ts';
import { learnerStyle } from '../palette.ts';
import { baseline, errorRange, numberTwins, subtitleOf, VECTORS_AXIS } from './parts.ts';

/** A sweep runs each learner that takes a budget at all the budgets in a row; those runs make one line. */
function linesOf({ runs, config }: Experiment): VariantResult[][] {
  const lines: VariantResult[][] = [];
  for (const result of summariseRuns(runs)) {
    const line = lines.at(-1);
    const isSwept = result.budget !== null && line?.[0].learner.name === result.learner.name;
    if (isSwept && line.length < config.budgets.length) line.push(result);
    else lines.push([result]);
  }
  return lines;
}

function seriesOf(line: VariantResult[], measure: Measure): Series {
  const [{ learner, title }] = line;
  const points = line
    .filter(({ runs }) => runs.some((run) => run.status === 'finished'))
    .flatMap(({ variant, supportSize: size, [measure]: error }) =>
      size && error ? [{ variant, size, error }] : [],
    )
    .sort((a, b) => a.size.mean - b.size.mean);
  return {
    label: line.length > 1 ? findLearner(learner.name).title : title,
    style: learnerStyle(learner.name),
    kind: line.length > 1 ? 'marked-line' : 'points',
    x: points.map(({ size }) => size.mean),
    y: points.map(({ error }) => error.mean),
    spread: points.map(({ error }) => error.sd),
    variants: points.map(({ variant }) => variant),
  };
}

function errorAgainstSize(experiment: Experiment, measure: Measure): Figure {
  const { majorityError, majorityTestError } = experiment.survey;
  const isTest = measure === 'testError';
  const majority = (isTest ? majorityTestError : null) ?? majorityError;
  const series = numberTwins(linesOf(experiment).map((line) => seriesOf(line, measure))).filter(
    ({ x }) => x.length,
  );
  const errors = series.flatMap(({ y, spread = [] }) =>
    y.flatMap((error, i) => [error - spread[i], error + spread[i]]),
  );
  const range = errorRange(errors, majority);
  const sizes = series.flatMap(({ x }) => x);
  const name = isTest ? 'Test error' : 'Online mistake rate';
  return {
    title: `${name} against size`,
    subtitle: subtitleOf(experiment),
    x: {
      ...VECTORS_AXIS,
      log: true,
      min: 0.8 * Math.max(1, sizes.length ? Math.min(...sizes) : 1),
      max: 1.25 * Math.max(10, ...sizes),
    },
    y: { title: name, unit: 'percent', log: false, ...range },
    series: [...series, baseline(majority, range)],
    marks: [],
  };
}

export function testErrorFigure(experiment: Experiment): Figure {
  return errorAgainstSize(experiment, 'testError');
}

/** By test error where there is held-out data, else by online mistakes. */
export function sweepFigure(experiment: Experiment): Figure {
  return errorAgainstSize(experiment, measureOf(experiment.runs));
}
