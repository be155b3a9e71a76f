// A model as an ONNX graph, in float64 like the engine: input → scaling → kernel row → outputs → scores → label.
import { fromDense } from '../../core/example.ts';
import { classCount, classPairs, type Rule, ruleOf } from '../../core/hypothesis.ts';
import { fourier, readSpectrum } from '../embeddings/fourier.ts';
import { classNames, type ExportableModel, type ExportedModel } from './exportable.ts';
import { fourierRow } from './onnx-fourier.ts';
import { ELEMENT_TYPES, Graph, type Tensor } from './onnx-graph.ts';
import { addInput, type Input } from './onnx-input.ts';
import { kernelRow } from './onnx-kernel.ts';
import { ConstantMatrix } from './onnx-matrix.ts';

/** φ(x), and its length. */
function embed(
  graph: Graph,
  { kernel, hypothesis }: ExportableModel,
  input: Input,
): { row: Tensor; width: number } {
  const { embedding } = hypothesis;
  if (embedding?.kind === fourier.name) {
    const spectrum = readSpectrum(embedding.state);
    return { row: fourierRow(graph, kernel, spectrum, input), width: 2 * spectrum.count };
  }
  // Runtimes differ on empty tensors, so an empty model gets one vector with no weight.
  const vectors = hypothesis.vectors.length ? hypothesis.vectors : [fromDense([])];
  return { row: kernelRow(graph, kernel, vectors, input), width: vectors.length };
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

export function toOnnx(model: ExportableModel, addInputs = addInput): ExportedModel {
  const rule = ruleOf(model.hypothesis);
  const names = classNames(model);

  const graph = new Graph();
  const input = addInputs(graph, model);
  const { row, width } = embed(graph, model, input);
  const scores = scoresOf(graph, rule, outputsOf(graph, rule, row, width));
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
