// A model as an ONNX graph, in float64 like the engine: input → scaling → kernel row → outputs → scores → label.
import { type Example, fromDense } from '../../core/example.ts';
import { isRadial, type Kernel, normOf } from '../../engine/kernel.ts';
import { classCount, classPairs, type Rule, ruleOf } from '../../core/hypothesis.ts';
import { classNames, type ExportableModel, type ExportedModel } from './exportable.ts';
import { ELEMENT_TYPES, Graph, type Tensor } from './onnx-graph.ts';
import { addInput, type Input } from './onnx-input.ts';
import { ConstantMatrix } from './onnx-matrix.ts';

function vectorMatrix(vectors: readonly Example[], features: number[]): ConstantMatrix {
  const rowOf = new Map(features.map((index, row) => [index, row]));
  const matrix = new ConstantMatrix(features.length, vectors.length);
  vectors.forEach(({ indices, values }, column) => {
    indices.forEach((index, i) => matrix.set(rowOf.get(index) ?? 0, column, values[i]));
  });
  return matrix;
}

/** ‖x − z‖₁ or ‖x − z‖² for every vector z: the norm of x, mended where z is not 0. */
function distances(
  graph: Graph,
  kernel: Kernel,
  vectors: readonly Example[],
  { x, indices, unseen }: Input,
): Tensor {
  const isLaplacian = kernel.type === 'laplacian';
  const size = (value: Tensor) =>
    isLaplacian ? graph.apply('Abs', [value]) : graph.apply('Mul', [value, value]);
  const all = unseen ? graph.apply('Concat', [x, unseen], { axis: 1 }) : x;
  const norm = graph.apply('ReduceSum', [size(all), graph.integers([1])]);
  const matrix = vectorMatrix(vectors, indices);
  const change = isLaplacian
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

function kernelRow(graph: Graph, kernel: Kernel, vectors: readonly Example[], input: Input): Tensor {
  if (isRadial(kernel)) {
    return graph.apply('Exp', [
      graph.apply('Mul', [distances(graph, kernel, vectors, input), -kernel.gamma]),
    ]);
  }
  const products = vectorMatrix(vectors, input.indices).multiply(graph, input.x);
  if (kernel.type === 'linear') return products;
  const base = graph.apply('Add', [graph.apply('Mul', [products, kernel.gamma]), kernel.coef0]);
  return graph.apply('Pow', [base, kernel.degree]);
}

function outputsOf(graph: Graph, { outputs }: Rule, row: Tensor, size: number): Tensor {
  const matrix = new ConstantMatrix(size, outputs.length);
  outputs.forEach(({ segments }, column) => {
    for (const { start, weights } of segments)
      weights.forEach((weight, i) => matrix.set(start + i, column, weight));
  });
  return graph.apply('Add', [matrix.multiply(graph, row), graph.doubles(outputs.map(({ bias }) => bias))]);
}

/** As `Prediction.scores`. */
function scoresOf(graph: Graph, rule: Rule, outputs: Tensor): Tensor {
  const classes = classCount(rule);
  if (rule.decision === 'top') return outputs;
  if (classes === 2)
    return graph.apply('Mul', [outputs, graph.doubles(rule.decision === 'sign' ? [-1, 1] : [1, -1])]);
  // Class c starts with the votes of its duels with the c earlier classes, and a win for one of those moves a vote.
  const pairs = classPairs(classes);
  const moves = new ConstantMatrix(pairs.length, classes);
  pairs.forEach(([first, second], duel) => {
    moves.set(duel, first, 1);
    moves.set(duel, second, -1);
  });
  const wins = graph.apply('Cast', [graph.apply('Greater', [outputs, 0])], { to: ELEMENT_TYPES.double });
  return graph.apply('Add', [
    moves.multiply(graph, wins),
    graph.doubles(Array.from({ length: classes }, (_, c) => c)),
  ]);
}

export function toOnnx(model: ExportableModel): ExportedModel {
  const { kernel, hypothesis } = model;
  const rule = ruleOf(hypothesis);
  const names = classNames(model);
  // Runtimes differ on empty tensors, so an empty model gets one vector with no weight.
  const vectors = hypothesis.vectors.length ? hypothesis.vectors : [fromDense([])];

  const graph = new Graph();
  const input = addInput(graph, model);
  const row = kernelRow(graph, kernel, vectors, input);
  const scores = scoresOf(graph, rule, outputsOf(graph, rule, row, vectors.length));
  const best = graph.apply('ArgMax', [scores], { axis: 1, keepdims: 0 });
  graph.output('label', 'string', ['rows'], graph.apply('Gather', [graph.strings(names), best]));
  graph.output('scores', 'double', ['rows', names.length], scores);

  const notes = [
    input.usage,
    'The outputs are "label", the name of the class, and "scores", with a column for each class.',
  ];
  const description = [...notes, `Classes: ${JSON.stringify(names)}`].join('\n');
  return { bytes: graph.toBytes(description), featureMap: input.featureMap, notes };
}
