// What a stream costs, and how the held-out rows fare along it.
import { errorOf } from '../../metrics/registry.ts';
import { sequenceError } from '../../metrics/sequences.ts';
import { cumulativeLoss, temporalKappa } from '../../metrics/stream.ts';
import { baselineOf, measureTitle } from '../../studies/measure.ts';
import { measured } from '../../studies/comparison.ts';
import type { Comparison } from '../../studies/experiment.ts';
import type { Axis, Figure } from '../figure.ts';
import { withFittedRange } from '../range.ts';
import { allSeries, frameOf, type Quantity } from './curves.ts';
import { metricAxis } from './parts.ts';

/** A column of the curve that may have gaps, which are left out. */
function recorded(name: string, level?: Quantity['level']): Quantity {
  return {
    along: ({ metrics }) => metrics[name].filter((value) => value !== null),
    at: ({ examples, metrics }) => examples.filter((_, i) => metrics[name][i] !== null),
    has: ({ metrics }) => name in metrics,
    level,
  };
}

function plainFigure(title: string, y: Axis, quantity: Quantity) {
  return (experiments: Comparison[]): Figure => ({
    ...frameOf(experiments),
    title,
    y,
    series: allSeries(experiments, quantity),
  });
}

export const lossFigure = plainFigure(
  cumulativeLoss.title,
  { title: 'Hinge loss so far', unit: 'count', min: 0 },
  recorded(cumulativeLoss.name),
);

export const regretFigure = plainFigure(
  'Regret',
  { title: 'Hinge loss above the batch solution’s', unit: 'count' },
  recorded('regret'),
);

/** A bound ends where its theorem stops holding. One above the number of rows would only flatten the others. */
export function boundsFigure(experiments: Comparison[]): Figure {
  const figure = plainFigure(
    'Mistakes and their bounds',
    { title: 'Mistakes so far', unit: 'count', min: 0 },
    { along: (curve) => curve.mistakes },
  )(experiments);
  const bounds = allSeries(experiments, recorded('mistakeBound')).map(({ key, label, ...bound }) => ({
    ...{ ...bound, key: `${key}/bound`, label: `${label}, bound`, isBound: true },
    twin: figure.series.find((own) => own.key === key)?.twin,
  }));
  const rows = figure.x.max ?? Infinity;
  const y = bounds.some((bound) => bound.y.some((value) => value > rows))
    ? { ...figure.y, max: rows }
    : figure.y;
  return { ...figure, y, series: [...figure.series, ...bounds] };
}

export const timeFigure = plainFigure(
  'Training time',
  { title: 'Time so far (seconds)', unit: 'plain', min: 0 },
  recorded('seconds', ({ trainSeconds }) => trainSeconds?.mean),
);

export const labelsFigure = plainFigure(
  'Labels used',
  { title: 'Labels asked for', unit: 'count', min: 0 },
  recorded('labelsUsed', ({ counted }) => counted.at(0)?.metrics.labelsUsed ?? undefined),
);

export const sequencesFigure = plainFigure(
  'Mistakes by sequence',
  { title: 'Sequences with a wrong row', unit: 'percent', min: 0, max: 1 },
  recorded(sequenceError.name),
);

export function temporalKappaFigure(experiments: Comparison[]): Figure {
  const { title, name } = temporalKappa;
  const figure = plainFigure(title, { title: `${title} so far`, unit: 'plain' }, recorded(name))(experiments);
  figure.series.push({ label: 'Repeating the last label', style: null, kind: 'level', x: [], y: [0] });
  return figure;
}

export function testErrorFigure(experiments: Comparison[]): Figure {
  const onTest = { metric: errorOf(experiments[0].preflight.head), on: 'test' } as const;
  const { y, level } = metricAxis(onTest.metric, measureTitle(onTest), baselineOf(onTest, experiments[0]));
  const series = allSeries(
    experiments,
    recorded('testError', (result) => measured(onTest, result)?.mean),
  );
  return withFittedRange({
    ...frameOf(experiments),
    title: 'Test error along the stream',
    y,
    series: [...series, ...level],
  });
}
