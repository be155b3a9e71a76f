// The kernel values of a point against the stored vectors.
import { hasL1Norm, isRadial, isRemote, type Kernel } from '../../../engine/kernel.ts';
import type { Basis, Matrix } from '../lowering.ts';
import type { Graph, Tensor } from './graph.ts';
import { multiply, sumByColumn, transposed } from './matrix.ts';

const size = (kernel: Kernel, value: number) => (hasL1Norm(kernel) ? Math.abs(value) : value ** 2);

function sizeOf(graph: Graph, kernel: Kernel, value: Tensor): Tensor {
  return hasL1Norm(kernel) ? graph.apply('Abs', [value]) : graph.apply('Mul', [value, value]);
}

/** Each feature's part of the distance. */
function partOf(graph: Graph, kernel: Kernel, x: Tensor, z: Tensor): Tensor {
  const gap = graph.apply('Sub', [x, z]);
  if (kernel.type !== 'chi2') return sizeOf(graph, kernel, gap);
  const total = graph.apply('Max', [graph.apply('Add', [graph.apply('Abs', [x]), z]), 1e-300]);
  return graph.apply('Div', [graph.apply('Mul', [gap, gap]), total]);
}

const normOf = (graph: Graph, kernel: Kernel, x: Tensor) =>
  graph.apply('ReduceSum', [sizeOf(graph, kernel, x), graph.integers([1])]);

/** The distance from every vector z: the norm of x, corrected in the features where z is not 0. */
function distancesFromNorms(graph: Graph, kernel: Kernel, vectors: Matrix, x: Tensor): Tensor {
  const own = (value: Tensor) => sizeOf(graph, kernel, value);
  const matrix = transposed(vectors);
  const change = hasL1Norm(kernel)
    ? sumByColumn(graph, x, matrix, (cell, z) =>
        graph.apply('Sub', [partOf(graph, kernel, cell, z), own(cell)]),
      )
    : graph.apply('Sub', [
        graph.doubles(vectors.rows.map(({ values }) => values.reduce((norm, value) => norm + value ** 2, 0))),
        graph.apply('Mul', [multiply(graph, x, matrix), 2]),
      ]);
  // Rounding can leave a distance just below 0.
  return graph.apply('Max', [graph.apply('Add', [normOf(graph, kernel, x), change]), 0]);
}

/** A feature with a large offset would cancel in the norms, so its part of each distance comes from differences. */
function distances(graph: Graph, kernel: Kernel, vectors: Matrix, x: Tensor): Tensor {
  const { width, rows } = vectors;
  const remote = new Set(
    rows.flatMap(({ indices, values }) =>
      [...indices].filter((_, i) => isRemote(kernel, size(kernel, values[i]))),
    ),
  );
  if (remote.size === 0) return distancesFromNorms(graph, kernel, vectors, x);

  const near = rows.map(({ indices, values }) => ({
    indices,
    values: values.map((value, i) => (remote.has(indices[i]) ? 0 : value)),
  }));
  const masked = graph.apply('Mul', [
    x,
    graph.doubles(Array.from({ length: width }, (_, at) => Number(!remote.has(at)))),
  ]);
  let sum = distancesFromNorms(graph, kernel, { width, rows: near }, masked);
  for (const place of remote) {
    const stored = graph.doubles(rows.map((z) => z.values[z.indices.indexOf(place)] ?? 0));
    sum = graph.apply('Add', [sum, partOf(graph, kernel, graph.columns(x, [place]), stored)]);
  }
  return sum;
}

/** `rest` holds cells that only add to every distance. */
export function kernelRow(
  graph: Graph,
  { kernel, vectors }: Extract<Basis, { op: 'kernel' }>,
  x: Tensor,
  rest?: Tensor,
): Tensor {
  if (isRadial(kernel)) {
    const own = distances(graph, kernel, vectors, x);
    const all = rest ? graph.apply('Add', [own, normOf(graph, kernel, rest)]) : own;
    return graph.apply('Exp', [graph.apply('Mul', [all, -kernel.gamma])]);
  }
  const products = multiply(graph, x, transposed(vectors));
  if (kernel.type === 'linear') return products;
  const base = graph.apply('Add', [graph.apply('Mul', [products, kernel.gamma]), kernel.coef0]);
  return graph.apply('Pow', [base, kernel.degree]);
}
