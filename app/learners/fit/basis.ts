import { type Example, fromDense } from '../../core/example.ts';
import { LearnedSpace } from '../../engine/learned-space.ts';
import type { Network } from './network.ts';

/** An axis is dropped if no two values differ by this much on it. It then changes no kernel value by more than about 1%. */
const LEAST_REACH = 0.02;

/** What a descent ends in, in float64: f(x) = b + Σ wⱼ exp(−‖space(x) − centreⱼ‖²) + ⟨u, x⟩. */
export interface FittedBasis {
  space: LearnedSpace;
  /** The features that the fit saw, with or without an axis. */
  judged: number[];
  centres: Example[];
  /** For each output its bias, and then its weights. Two classes have one output, half the log odds of the second. */
  outputs: Float64Array[];
  /** The u of each output, if there is a linear term. */
  linear?: readonly Example[];
}

/** `earlier` is the linear term that a warm start began with. */
export function basisOf(
  { curves, projection, layer, linear }: Network,
  classes: number,
  earlier: readonly Example[] = [],
): Omit<FittedBasis, 'judged'> {
  const { size, width } = layer;
  const { directions } = projection;
  const scales = Float64Array.from(layer.scales, (_, d) => Math.exp(layer.logScales.data[d]));
  const axes = curves.learned();
  const centreAt = (j: number, d: number) => scales[d] * layer.centres.data[d * width + j];

  const reachOf = (d: number) => scales[d] * (Math.max(...axes[d].heights) - Math.min(...axes[d].heights));
  const isKept = Array.from(scales, (_, d) => directions !== null || reachOf(d) >= LEAST_REACH);
  const kept = [...scales.keys()].filter((d) => isKept[d]);
  const space = directions
    ? new LearnedSpace(
        axes,
        axes.map((_, axis) =>
          scales.map((scale, d) => scale * directions.data[axis * directions.columns + d]),
        ),
      )
    : new LearnedSpace(
        kept.map((d) => ({ ...axes[d], heights: axes[d].heights.map((height) => scales[d] * height) })),
      );
  const centres = Array.from({ length: size }, (_, j) => fromDense(kept.map((d) => centreAt(j, d))));

  // Along a dropped axis every row is at about 0, so a vector's distance there becomes a factor of its weights.
  const factors = centres.map((_, j) =>
    Math.exp(-scales.reduce((sum, _, d) => sum + (isKept[d] ? 0 : centreAt(j, d) ** 2), 0)),
  );
  const outputs = Array.from({ length: classes || 1 }, (_, c) =>
    Float64Array.from([
      layer.biases.data[c],
      ...factors.map((factor, j) => factor * layer.weights.data[c * width + j]),
    ]),
  );
  return {
    space,
    centres,
    outputs: classes !== 2 ? outputs : [outputs[1].map((w, j) => (w - outputs[0][j]) / 2)],
    linear:
      linear &&
      (classes === 2
        ? [linear.learned((own) => (own[1] - own[0]) / 2, earlier.at(0))]
        : outputs.map((_, c) => linear.learned((own) => own[c], earlier.at(c)))),
  };
}
