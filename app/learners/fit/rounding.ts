// Rounding a fitted model's numbers to a few bits each, during its training and after it.
import { fromDense } from '../../core/example.ts';
import { LearnedSpace } from '../../engine/learned-space.ts';
import type { FittedBasis } from './basis.ts';
import type { KernelLayer } from './kernel-layer.ts';

export interface Bits {
  centres: number;
  weights: number;
}

/** Of the tables that are rounded only after the training. */
export const LATE_BITS = { heights: 7, directions: 6, biases: 8 };
/** A grid may cover as little as this share of the values' range, and clip the rest. */
const SHARES = [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3];

/** The multiples of `step` from `low` to `high`, 0 among them. */
interface Grid {
  step: number;
  low: number;
  high: number;
}

const nearest = ({ step, low, high }: Grid, value: number) =>
  Math.min(high, Math.max(low, Math.round(value / step))) * step || 0;

/** The grid with the least squared error. It finds again the one that the values are already on. */
function gridFor(values: Float64Array, bits: number, shares = SHARES): Grid {
  const [least, most] = [
    values.reduce((a, b) => Math.min(a, b), 0),
    values.reduce((a, b) => Math.max(a, b), 0),
  ];
  const levels = 2 ** bits - 1;
  const over = (share: number, steps: number): Grid => {
    const step = (share * (most - least)) / steps || 1;
    const low = Math.max(-steps, Math.round((share * least) / step));
    return { step, low, high: low + steps };
  };
  const grids = [
    ...Array.from({ length: levels }, (_, fewer) => over(1, levels - fewer)),
    ...shares.map((share) => over(share, levels)),
  ];
  const errors = grids.map((grid) =>
    values.reduce((total, value) => total + (value - nearest(grid, value)) ** 2, 0),
  );
  return grids[errors.indexOf(Math.min(...errors))];
}

/** All the rows on one grid. */
function roundTogether(rows: readonly Float64Array[], bits: number): Float64Array[] {
  const grid = gridFor(Float64Array.from(rows.flatMap((row) => [...row])), bits, []);
  return rows.map((row) => row.map((value) => nearest(grid, value)));
}

/**
 * Each step sees the centres and weights rounded, and moves the exact ones: the straight-through estimator (Bengio,
 * Léonard and Courville 2013). So the model learns to make up for its rounding.
 */
export class Rounding {
  private readonly layer: KernelLayer;
  private readonly outputs: number;
  private readonly grids: Record<keyof Bits, Grid>;
  private readonly exact: Record<keyof Bits, Float32Array>;

  constructor(layer: KernelLayer, outputs: number, bits: Bits) {
    this.layer = layer;
    this.outputs = outputs;
    this.exact = { centres: layer.centres.data.slice(), weights: layer.weights.data.slice() };
    const gridOf = (part: keyof Bits) => {
      const values: number[] = [];
      this.change(part, (value) => (values.push(value), value));
      return gridFor(Float64Array.from(values), bits[part]);
    };
    this.grids = { centres: gridOf('centres'), weights: gridOf('weights') };
  }

  apply(): void {
    for (const part of ['centres', 'weights'] as const) {
      const grid = this.grids[part];
      const [least, most] = [(grid.low - 0.5) * grid.step, (grid.high + 0.5) * grid.step];
      // A value that strayed past the grid would take many steps to come back.
      this.change(part, (value) => Math.min(most, Math.max(least, value)));
      this.exact[part].set(this.layer[part].data);
      this.change(part, (value) => nearest(grid, value));
    }
  }

  undo(): void {
    for (const part of ['centres', 'weights'] as const) this.layer[part].data.set(this.exact[part]);
  }

  /** Changes each number as the finished model will have it: a centre under its scale, and one weight for two classes. */
  private change(part: keyof Bits, to: (value: number) => number): void {
    const {
      size,
      width,
      scales,
      logScales,
      [part]: { data },
    } = this.layer;
    if (part === 'weights' && this.outputs === 2) {
      for (let j = 0; j < size; j++) data[j] = -(data[width + j] = to((data[width + j] - data[j]) / 2));
      return;
    }
    for (let row = 0; row < (part === 'centres' ? scales.length : this.outputs); row++) {
      const scale = part === 'centres' ? Math.exp(logScales.data[row]) : 1;
      for (let at = row * width; at < row * width + size; at++) data[at] = to(scale * data[at]) / scale;
    }
  }
}

export function roundedSpace({ axes, directions }: LearnedSpace): LearnedSpace {
  // Where a direction gives an axis its size, every curve can use all its bits.
  const sizes = axes.map(({ heights }) => (directions.length ? Math.max(...heights.map(Math.abs)) || 1 : 1));
  const heights = roundTogether(
    axes.map((axis, at) => axis.heights.map((height) => height / sizes[at])),
    LATE_BITS.heights,
  );
  return new LearnedSpace(
    axes.map((axis, at) => ({ ...axis, heights: heights[at] })),
    roundTogether(
      directions.map((direction, at) => direction.map((entry) => entry * sizes[at])),
      LATE_BITS.directions,
    ),
  );
}

export function roundedBasis(basis: FittedBasis, bits: Bits): FittedBasis {
  const { space, centres, outputs } = basis;
  const points = centres.map(({ indices, values }) => {
    const point = new Float64Array(space.dimensions);
    indices.forEach((d, at) => (point[d] = values[at]));
    return point;
  });
  const weights = roundTogether(
    outputs.map((output) => output.subarray(1)),
    bits.weights,
  );
  const exact = Float64Array.from(outputs, ([bias]) => bias);
  const [biases] = outputs.length > 1 ? roundTogether([exact], LATE_BITS.biases) : [exact];
  return {
    space: roundedSpace(space),
    judged: basis.judged,
    centres: roundTogether(points, bits.centres).map((point) => fromDense(point)),
    outputs: weights.map((own, c) => Float64Array.from([biases[c], ...own])),
  };
}
