// Pictures of one model.
import type { PlanePoint, Regions } from '../../models/views.ts';
import type { Figure, Series } from '../figure.ts';

const coordinates = (points: PlanePoint[]) => ({ x: points.map(({ x }) => x), y: points.map(({ y }) => y) });

export function regionsFigure(regions: Regions): Figure {
  const { x, y, isSlice, classes, resolution, cells, examples, supportVectors } = regions;
  const dots = classes.map((label, style): Series => ({
    label,
    style,
    kind: 'dots',
    ...coordinates(examples.filter((example) => example.label === style)),
  }));
  return {
    title: isSlice ? 'Decision regions (a slice)' : 'Decision regions',
    subtitle: isSlice ? 'One plane through the data: examples and vectors are projected onto it' : undefined,
    x: { ...x, unit: 'plain' },
    y: { ...y, unit: 'plain' },
    series: [
      ...dots,
      { label: 'Support vectors', style: null, kind: 'rings', ...coordinates(supportVectors) },
    ],
    regions: { resolution, cells },
  };
}
