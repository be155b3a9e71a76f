// Pictures of one model.
import type { Evaluation, PlanePoint, Regions } from '../../models/views.ts';
import type { Axis, Figure, Series } from '../figure.ts';

const coordinates = (points: PlanePoint[]) => ({ x: points.map(({ x }) => x), y: points.map(({ y }) => y) });

/** With more than two classes there is no curve, and only the diagonal is drawn. */
export function rocFigure({ roc, classes }: Evaluation): Figure {
  const rate = (title: string): Axis => ({ title, unit: 'percent', log: false, min: 0, max: 1 });
  const chance: Series = { label: 'Chance', style: null, kind: 'line', x: [0, 1], y: [0, 1] };
  const curve: Series | null = roc && {
    label: `Model (area ${roc.area.toFixed(3)})`,
    style: 0,
    kind: 'line',
    x: roc.falsePositiveRates,
    y: roc.truePositiveRates,
  };
  return {
    title: 'ROC curve',
    subtitle: `Positive class: ${classes[1]}`,
    x: rate('False positive rate'),
    y: rate('True positive rate'),
    series: curve ? [curve, chance] : [chance],
    marks: [],
  };
}

export function regionsFigure({
  x,
  y,
  isSlice,
  classes,
  resolution,
  cells,
  examples,
  supportVectors,
}: Regions): Figure {
  const dots = classes.map((label, style): Series => ({
    label,
    style,
    kind: 'dots',
    ...coordinates(examples.filter((example) => example.label === style)),
  }));
  return {
    title: isSlice ? 'Decision regions (a slice)' : 'Decision regions',
    subtitle: isSlice ? 'One plane through the data: examples and vectors are projected onto it' : undefined,
    x: { ...x, unit: 'plain', log: false },
    y: { ...y, unit: 'plain', log: false },
    series: [
      ...dots,
      { label: 'Support vectors', style: null, kind: 'rings', ...coordinates(supportVectors) },
    ],
    marks: [],
    regions: { resolution, cells },
  };
}
