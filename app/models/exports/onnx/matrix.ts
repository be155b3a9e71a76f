// Products with a constant matrix that may be sparse. Every tensor here has a row for each example.
import type { Matrix } from '../lowering.ts';
import type { Graph, Tensor } from './graph.ts';

/** Up to this many cells, or this many for each entry, a matrix is stored whole, which multiplies far faster. */
const DENSE_CELLS = 2 ** 22;
const DENSE_CELLS_PER_ENTRY = 4;

/** A matrix as the row, the column and the value of each entry that is not 0. */
interface Entries extends Record<'rows' | 'columns' | 'values', number[]> {
  height: number;
  width: number;
}

export function entriesOf({ width, rows }: Matrix): Entries {
  const entries: Entries = { height: rows.length, width, rows: [], columns: [], values: [] };
  rows.forEach(({ indices, values }, row) =>
    values.forEach((value, at) => {
      if (value === 0) return;
      entries.rows.push(row);
      entries.columns.push(indices[at]);
      entries.values.push(value);
    }),
  );
  return entries;
}

export function transposed(matrix: Matrix): Entries {
  const { height, width, rows, columns, values } = entriesOf(matrix);
  return { height: width, width: height, rows: columns, columns: rows, values };
}

/** x·M */
export function multiply(graph: Graph, x: Tensor, matrix: Entries): Tensor {
  const { height, width, rows, columns, values } = matrix;
  if (height * width > Math.max(DENSE_CELLS, DENSE_CELLS_PER_ENTRY * values.length))
    return sumByColumn(graph, x, matrix, (own, entry) => graph.apply('Mul', [own, entry]));
  const cells = new Float64Array(height * width);
  values.forEach((value, i) => (cells[rows[i] * width + columns[i]] = value));
  // ONNX Runtime would fold a factor before or after a MatMul into it, in float32. It leaves a Gemm alone.
  return graph.apply('Gemm', [x, graph.doubles(cells, [height, width])]);
}

/** For each column j, Σ term(xᵢ, Mᵢⱼ) over its entries that are not 0. */
export function sumByColumn(
  graph: Graph,
  x: Tensor,
  matrix: Entries,
  term: (own: Tensor, entry: Tensor) => Tensor,
) {
  const terms = term(graph.columns(x, matrix.rows), graph.doubles(matrix.values));
  const targets = graph.apply('Expand', [graph.integers(matrix.columns), graph.apply('Shape', [terms])]);
  return scatterSum(graph, targets, terms, matrix.width);
}

/** Rows of that width, in which each value is added to the column that its target names. */
export function scatterSum(graph: Graph, targets: Tensor, values: Tensor, width: number): Tensor {
  const examples = graph.apply('Shape', [values], { end: 1 });
  const shape = graph.apply('Concat', [examples, graph.integers([width])], { axis: 0 });
  const zeros = graph.apply('Expand', [0, shape]);
  return graph.apply('ScatterElements', [zeros, targets, values], { axis: 1, reduction: 'add' });
}
