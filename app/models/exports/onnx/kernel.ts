// The kernel values of the graph's input against the stored vectors.
import type { Example } from '../../../core/example.ts';
import { gridStepOf, onGrid } from '../../../engine/grid.ts';
import { isRadial, isRemote, type Kernel, normOf } from '../../../engine/kernel.ts';
import type { Graph, Tensor } from './graph.ts';
import type { Input } from './input.ts';
import { ConstantMatrix } from './matrix.ts';

/** A column for each vector, and a row for each of the features. */
function vectorMatrix(vectors: readonly Example[], features: number[]): ConstantMatrix {
  const rowOf = new Map(features.map((index, row) => [index, row]));
  const matrix = new ConstantMatrix(features.length, vectors.length);
  vectors.forEach(({ indices, values }, column) => {
    indices.forEach((index, i) => matrix.set(rowOf.get(index) ?? 0, column, values[i]));
  });
  return matrix;
}

/** ‖x − z‖₁ or ‖x − z‖² for every vector z: the norm of x, corrected in the features where z is not 0. */
function distancesFromNorms(graph: Graph, kernel: Kernel, vectors: readonly Example[], input: Input): Tensor {
  const { x, indices, unseen } = input;
  const size = (value: Tensor) => sizeOf(graph, kernel, value);
  const all = unseen ? graph.apply('Concat', [x, unseen], { axis: 1 }) : x;
  const norm = graph.apply('ReduceSum', [size(all), graph.integers([1])]);
  const matrix = vectorMatrix(vectors, indices);
  const change =
    kernel.type === 'laplacian'
      ? matrix.sumByColumn(graph, x, (own, z) =>
          graph.apply('Sub', [size(graph.apply('Sub', [own, z])), size(own)]),
        )
      : graph.apply('Sub', [
          graph.doubles(vectors.map((z) => normOf(kernel, z))),
          graph.apply('Mul', [matrix.multiply(graph, x), 2]),
        ]);
  // Rounding can leave a distance just below 0.
  return graph.apply('Max', [graph.apply('Add', [norm, change]), 0]);
}

function sizeOf(graph: Graph, { type }: Kernel, value: Tensor): Tensor {
  return type === 'laplacian' ? graph.apply('Abs', [value]) : graph.apply('Mul', [value, value]);
}

/** A feature with a large offset would cancel in the norms, so its part of each distance comes from differences. */
function distances(graph: Graph, kernel: Kernel, vectors: readonly Example[], input: Input): Tensor {
  const isLarge = (value: number) =>
    isRemote(kernel, kernel.type === 'laplacian' ? Math.abs(value) : value ** 2);
  const remote = new Set(
    vectors.flatMap(({ indices, values }) => [...indices].filter((_, i) => isLarge(values[i]))),
  );
  const { x, indices } = input;
  if (remote.size === 0) return distancesFromNorms(graph, kernel, vectors, input);

  const near = vectors.map((z) => ({
    ...z,
    values: z.values.map((value, i) => (remote.has(z.indices[i]) ? 0 : value)),
  }));
  const masked = graph.apply('Mul', [x, graph.doubles(indices.map((index) => Number(!remote.has(index))))]);
  let sum = distancesFromNorms(graph, kernel, near, { ...input, x: masked });
  for (const index of remote) {
    const own = graph.columns(x, [indices.indexOf(index)]);
    const stored = graph.doubles(vectors.map((z) => z.values[z.indices.indexOf(index)] ?? 0));
    sum = graph.apply('Add', [sum, sizeOf(graph, kernel, graph.apply('Sub', [own, stored]))]);
  }
  return sum;
}

/** At low precision, both sides are rounded first. */
function distancesOnGrid(graph: Graph, kernel: Kernel, vectors: readonly Example[], input: Input): Tensor {
  const step = gridStepOf(kernel);
  if (step === null) return distances(graph, kernel, vectors, input);
  const round = (values: Tensor) => {
    const steps = graph.apply('Floor', [graph.apply('Add', [graph.apply('Div', [values, step]), 0.5])]);
    return graph.apply('Mul', [steps, step]);
  };
  const rounded = { ...input, x: round(input.x), unseen: input.unseen && round(input.unseen) };
  return distances(
    graph,
    kernel,
    vectors.map((z) => onGrid(z, step)),
    rounded,
  );
}

export function kernelRow(graph: Graph, kernel: Kernel, vectors: readonly Example[], input: Input): Tensor {
  if (isRadial(kernel)) {
    const exponents = graph.apply('Mul', [distancesOnGrid(graph, kernel, vectors, input), -kernel.gamma]);
    return graph.apply('Exp', [exponents]);
  }
  const products = vectorMatrix(vectors, input.indices).multiply(graph, input.x);
  if (kernel.type === 'linear') return products;
  const base = graph.apply('Add', [graph.apply('Mul', [products, kernel.gamma]), kernel.coef0]);
  return graph.apply('Pow', [base, kernel.degree]);
}
