// Pictures of a model of a number.
import { formatCount, shorten } from '../../core/format.ts';
import { counted } from '../../data/wording.ts';
import { formatShare } from '../../models/number-head.ts';
import type { NumberEvaluation, NumberPicture, NumberPoint } from '../../models/views.ts';
import type { Axis, Figure, Series } from '../figure.ts';

type Coordinate = (point: NumberPoint) => number;

const axis = (title: string): Axis => ({ title, unit: 'plain' });
const actualOf: Coordinate = ({ actual }) => actual;
const predictedOf: Coordinate = ({ predicted }) => predicted;

/** Rows inside their interval and outside it, in two colours. */
function scatter({ points, interval }: NumberEvaluation, x: Coordinate, y: Coordinate): Series[] {
  const isInside = ({ actual, low, high }: NumberPoint) => actual >= low && actual <= high;
  const dots = (own: NumberPoint[]) => ({ kind: 'dots' as const, x: own.map(x), y: own.map(y) });
  return [
    { label: `Inside the ${formatShare(interval)} interval`, style: 0, ...dots(points.filter(isInside)) },
    { label: 'Outside it', style: 1, ...dots(points.filter((point) => !isInside(point))) },
  ];
}

/** A line with an interval around each of its points. */
function banded(x: number[], points: Pick<NumberPoint, 'predicted' | 'low' | 'high'>[]) {
  const band = { low: points.map(({ low }) => low), high: points.map(({ high }) => high) };
  return { kind: 'line' as const, x, y: points.map(({ predicted }) => predicted), band };
}

const describeRows = ({ points, rows }: NumberEvaluation) =>
  points.length < rows ? `${formatCount(points.length)} of ${counted(rows, 'row')}` : counted(rows, 'row');

export function predictedFigure(numbers: NumberEvaluation): Figure {
  const all = numbers.points.flatMap(({ actual, predicted }) => [actual, predicted]);
  const [ends, name] = [[Math.min(...all), Math.max(...all)], shorten(numbers.label, 32)];
  return {
    title: 'Predicted against actual',
    subtitle: describeRows(numbers),
    x: axis(`Actual ${name}`),
    y: axis(`Predicted ${name}`),
    series: [
      ...scatter(numbers, actualOf, predictedOf),
      { label: 'Perfect', style: null, kind: 'line', x: ends, y: ends },
    ],
  };
}

export function errorsFigure(numbers: NumberEvaluation): Figure {
  const sorted = numbers.points.toSorted((a, b) => a.predicted - b.predicted);
  const errors = sorted.map(({ predicted, low, high }) => ({
    predicted: 0,
    low: low - predicted,
    high: high - predicted,
  }));
  return {
    title: 'Errors against the prediction',
    subtitle: describeRows(numbers),
    x: axis(`Predicted ${shorten(numbers.label, 32)}`),
    y: axis('Actual less predicted'),
    series: [
      ...scatter(numbers, predictedOf, ({ actual, predicted }) => actual - predicted),
      { label: 'No error, and the interval', style: null, ...banded(sorted.map(predictedOf), errors) },
    ],
  };
}

export function seriesFigure({ series, label, interval, rows }: NumberEvaluation): Figure | null {
  if (!series) return null;
  const x = series.map(({ row }) => row);
  return {
    title: 'The series',
    subtitle:
      series.length < rows ? `The last ${series.length} of ${counted(rows, 'row')}` : counted(rows, 'row'),
    x: { title: 'Row', unit: 'count', min: x[0], max: x.at(-1) },
    y: axis(shorten(label, 32)),
    series: [
      { label: `Predicted, with the ${formatShare(interval)} interval`, style: 0, ...banded(x, series) },
      { label: 'Actual', style: 1, kind: 'dots', x, y: series.map(actualOf) },
    ],
  };
}

/** With one feature, the model's curve through the rows. With more, its predictions against their labels. */
export function numberPictureFigure({ numbers, isHeldOut, curve }: NumberPicture): Figure {
  if (!curve) {
    const figure = predictedFigure(numbers);
    return { ...figure, subtitle: `${figure.subtitle} ${isHeldOut ? 'held out' : 'that it learned from'}` };
  }
  const { title, x, points, examples, vectors } = curve;
  const label = `Prediction, with the ${formatShare(numbers.interval)} interval`;
  return {
    title: 'The curve',
    x: axis(title),
    y: axis(shorten(numbers.label, 32)),
    series: [
      { label, style: 1, ...banded(x, points) },
      { label: isHeldOut ? 'Held-out rows' : 'Training rows', style: 0, kind: 'dots', ...examples },
      { label: 'Stored vectors', style: null, kind: 'rings', ...vectors },
    ],
  };
}
