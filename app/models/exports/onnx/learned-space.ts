// The kernel values of a fitted model: each feature through its curve, then into the learned space.
import type { Example } from '../../../core/example.ts';
import { type LearnedSpace, UNIT_GAUSSIAN } from '../../../engine/learned-space.ts';
import type { Graph, Tensor } from './graph.ts';
import type { Input } from './input.ts';
import { kernelRow } from './kernel.ts';
import { ConstantMatrix } from './matrix.ts';
import { scale } from './scaling.ts';

export function learnedSpaceRow(
  graph: Graph,
  space: LearnedSpace,
  centres: readonly Example[],
  input: Input,
): Tensor {
  const { axes, directions } = space;
  const axisOf = new Map(axes.map((axis) => [axis.feature, axis]));
  const transforms = input.indices.map((index) => {
    const axis = axisOf.get(index);
    return { offset: 0, factor: 1, curve: axis && { values: [...axis.knots], scores: [...axis.heights] } };
  });
  // Runtimes differ on empty tensors, so a space with no axis gets one dimension that stays at 0.
  const dimensions = Array.from({ length: space.dimensions || 1 }, (_, d) => d);
  const matrix = new ConstantMatrix(input.indices.length, dimensions.length);
  const rowOf = new Map(input.indices.map((index, row) => [index, row]));
  axes.forEach(({ feature }, position) => {
    const row = rowOf.get(feature) ?? 0;
    if (position < directions.length) directions[position].forEach((entry, d) => matrix.set(row, d, entry));
    else matrix.set(row, space.dimensionOf(position), 1);
  });
  const x = matrix.multiply(graph, scale(graph, input.x, transforms));
  return kernelRow(graph, UNIT_GAUSSIAN, centres, { ...input, x, indices: dimensions, unseen: null });
}
