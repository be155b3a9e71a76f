// A model as an ONNX graph, in float64 like the engine.
import type { Predictor } from '../predictor.ts';
import type { ExportedModel } from './exportable.ts';
import { describeNegatives, refusesNegatives } from './histograms.ts';
import { lower } from './lowering.ts';
import { addClassOutputs } from './onnx/decision.ts';
import { Graph } from './onnx/graph.ts';
import { addInput } from './onnx/input.ts';
import { kernelRow } from './onnx/kernel.ts';
import { entriesOf, multiply } from './onnx/matrix.ts';
import { addNumberOutputs } from './onnx/number.ts';
import { applyStep, waves } from './onnx/steps.ts';
import { padded } from './padding.ts';
import { quoted } from './text.ts';

/** `file` is the export's own name. */
export function toOnnx(model: Predictor, file: string, addInputs = addInput): ExportedModel {
  const lowering = padded(lower(model));
  const { features, steps, basis, weights, linear, biases, head } = lowering;
  const graph = new Graph();
  const input = addInputs(graph, lowering, model.encoding);
  let x = input.features(features);
  let unmixed = x;
  for (const step of steps) [unmixed, x] = [x, applyStep(graph, x, step)];
  const grid = steps.find((step) => step.op === 'round');
  const rest = basis.op === 'kernel' && basis.countsRest ? input.rest?.() : undefined;
  const row =
    basis.op === 'waves'
      ? waves(graph, x)
      : kernelRow(graph, basis, x, rest && grid ? applyStep(graph, rest, grid) : rest);
  const weighed = graph.apply('Add', [multiply(graph, row, entriesOf(weights)), graph.doubles(biases)]);
  const outputs = linear
    ? graph.apply('Add', [weighed, multiply(graph, unmixed, entriesOf(linear))])
    : weighed;

  if (refusesNegatives(lowering)) {
    const all = graph.apply('Concat', rest ? [x, rest] : [x], { axis: 1 });
    graph.refuseRows(graph.apply('Less', [graph.apply('ReduceMin', [all], { axes: [1], keepdims: 0 }), 0]));
  }

  const isNumber = head.op === 'number';
  const notes = [
    input.note,
    ...(isNumber ? addNumberOutputs(graph, head, outputs, input) : addClassOutputs(graph, head, outputs)),
    ...describeNegatives(lowering, `the row’s ${isNumber ? '' : 'label is empty and its '}figures are NaN`),
  ];
  const description = [...notes, ...(isNumber ? [] : [`Classes: ${JSON.stringify(head.names)}`])].join('\n');
  const usage = [
    'import numpy, onnxruntime',
    `session = onnxruntime.InferenceSession(${quoted(file)})`,
    `${graph.outputNames.join(', ')} = session.run(None, ${input.example})`,
  ].join('\n');
  return { bytes: graph.toBytes(description), featureMap: input.featureMap, usage, notes };
}
