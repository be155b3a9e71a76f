// The decision regions of a hypothesis on a plane through the data.
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { InputError } from '../core/errors.ts';
import type { Example, LabelledExample } from '../core/example.ts';
import { isText } from '../data/columns/text.ts';
import { featureMap } from '../data/encoding.ts';
import { scaled, unscaled } from '../data/encoding/transform.ts';
import { embeddingKindOf, sizeOf } from './embeddings/registry.ts';
import { LoadedPredictor, type Predictor } from './predictor.ts';
import type { Plane, PlanePoint, Regions } from './views.ts';
import type { Hypothesis } from '../core/hypothesis.ts';
import { dot } from '../core/statistics.ts';

export const SHOWN_POINTS = 1000;
/** Of wide data, the plane lies in this many features, those that vary most. The others are 0 on it. */
const MOST_FEATURES = 1000;
const MOST_COMPONENT_FEATURES = 128;
/** Multiplications for one picture: about a fifth of a second. */
const WORK = 1e9;
const [COARSEST, FINEST] = [24, 128];
const PADDING = 0.05;

interface Axis {
  title: string;
  direction: number[];
  /** From a distance along the direction, counted from the mean, to the number shown. */
  show(distance: number): number;
  /** The way back. */
  place(shown: number): number;
}

/** An even sample of the vectors, if they can be drawn among the rows. */
export function shownCases(hypothesis: Hypothesis): Example[] {
  const cases = embeddingKindOf(hypothesis).vectorsAreCases ? hypothesis.vectors : [];
  return cases.filter((_, i) => i % Math.ceil(cases.length / SHOWN_POINTS) === 0);
}

/** The features of the sample, the most varying first. */
function activeFeatures(sample: readonly Example[]): { index: number; mean: number }[] {
  const moments = new Map<number, { index: number; mean: number; square: number }>();
  for (const { indices, values } of sample) {
    indices.forEach((index, i) => {
      const own = moments.get(index) ?? { index, mean: 0, square: 0 };
      own.mean += values[i] / sample.length;
      own.square += values[i] ** 2 / sample.length;
      moments.set(index, own);
    });
  }
  return [...moments.values()]
    .sort((a, b) => b.square - b.mean ** 2 - (a.square - a.mean ** 2))
    .slice(0, MOST_FEATURES);
}

function principalAxes(centred: number[][]): Axis[] {
  const data = new Matrix(centred.map((row) => row.slice(0, MOST_COMPONENT_FEATURES)));
  const { eigenvectorMatrix } = new EigenvalueDecomposition(data.transpose().mmul(data), {
    assumeSymmetric: true,
  });
  return ['First', 'Second'].map((ordinal, rank) => ({
    title: `${ordinal} principal component`,
    direction: eigenvectorMatrix.getColumn(data.columns - 1 - rank),
    show: (distance) => distance,
    place: (shown) => shown,
  }));
}

export function regionsOf(
  predictor: Predictor,
  sample: readonly LabelledExample[],
  plane: Plane,
): Regions | null {
  const { encoding, hypothesis } = predictor;
  if (encoding.columns.some(isText))
    throw new InputError('Texts differ in thousands of words, so a plane through them would mislead.');
  const active = activeFeatures(sample);
  if (active.length < 2) return null;
  const seats = new Map(active.map(({ index }, seat) => [index, seat]));
  const known = new Map(featureMap(encoding).map((feature) => [feature.index, feature]));
  const describe = (index: number) => known.get(index) ?? { name: `feature ${index}`, offset: 0, factor: 1 };
  const indices = Int32Array.from(seats.keys()).sort();
  const order = Array.from(indices, (index) => seats.get(index) ?? 0);

  const centre = (x: Example) => {
    const row = active.map(({ mean }) => -mean);
    x.indices.forEach((index, i) => {
      const seat = seats.get(index);
      if (seat !== undefined) row[seat] += x.values[i];
    });
    return row;
  };
  const featureAxis = (index: number): Axis => {
    const feature = describe(index);
    const mean = active[seats.get(index) ?? -1]?.mean ?? 0;
    const direction = active.map((other) => Number(other.index === index));
    return {
      title: feature.name,
      direction,
      show: (distance) => unscaled(feature, mean + distance),
      place: (shown) => scaled(feature, shown) - mean,
    };
  };
  if (plane && plane.x === plane.y) throw new InputError('Pick two different features.', 'plane');
  const centred = sample.map(centre);
  const chosen = plane ? [plane.x, plane.y] : active.length === 2 ? [...indices] : null;
  const axes = chosen?.map(featureAxis) ?? principalAxes(centred);
  const shownOn = (axis: Axis, row: number[]) => axis.show(dot(axis.direction, row));
  const pointOf = (row: number[]): PlanePoint => ({ x: shownOn(axes[0], row), y: shownOn(axes[1], row) });
  const ranges = axes.map((axis) => {
    const shown = centred.map((row) => shownOn(axis, row));
    const [low, high] = [Math.min(...shown), Math.max(...shown)];
    const padding = PADDING * (high - low) || 1;
    return { low: low - padding, high: high + padding };
  });

  const cost = Math.max(1, sizeOf(hypothesis)) * (active.length + 2 * encoding.classes.length + 10);
  const resolution = Math.min(FINEST, Math.max(COARSEST, Math.floor(Math.sqrt(WORK / cost))));
  const loaded = new LoadedPredictor(predictor);
  // The cells are evenly spaced in the numbers shown, which robust scaling does not keep.
  const [across, up] = ranges.map(({ low, high }, axis) =>
    Array.from({ length: resolution }, (_, i) =>
      axes[axis].place(low + ((i + 0.5) * (high - low)) / resolution),
    ),
  );
  const cells = up.flatMap((v) => {
    const row = across.map((u) => {
      const at = (seat: number) =>
        active[seat].mean + u * (axes[0].direction[seat] ?? 0) + v * (axes[1].direction[seat] ?? 0);
      return { indices, values: Float64Array.from(order, at), line: 0 };
    });
    return loaded.predict(row).map(({ label }) => label);
  });

  const [x, y] = axes.map(({ title }, i) => ({ title, min: ranges[i].low, max: ranges[i].high }));
  return {
    x,
    y,
    isSlice: active.length > 2,
    features: Array.from(indices, (index) => ({ index, name: describe(index).name })),
    classes: encoding.classes,
    resolution,
    cells,
    examples: sample.map(({ label }, i) => ({ ...pointOf(centred[i]), label })),
    supportVectors: shownCases(hypothesis).map((vector) => pointOf(centre(vector))),
  };
}
