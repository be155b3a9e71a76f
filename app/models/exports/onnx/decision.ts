// The end of the graph: from a rule's outputs to scores, probabilities and the class that is named.
import { classPairs } from '../../../core/hypothesis.ts';
import type { LoweredClasses } from '../lowering.ts';
import { describeThreshold } from '../text.ts';
import type { Graph, Tensor } from './graph.ts';
import { entriesOf, multiply } from './matrix.ts';

const isElection = ({ rule, names }: LoweredClasses) => rule === 'vote' && names.length !== 2;

/** Computes the same values as `Prediction.scores`. */
function scoresOf(graph: Graph, { rule, names }: LoweredClasses, outputs: Tensor): Tensor {
  const classes = names.length;
  if (rule === 'top') return outputs;
  if (classes === 2) return graph.apply('Mul', [outputs, graph.doubles(rule === 'sign' ? [-1, 1] : [1, -1])]);
  // Class c starts with the votes of its duels with the c earlier classes, and a win for one of those moves a vote.
  const rows = classPairs(classes).map((pair) => ({
    indices: Int32Array.from(pair),
    values: Float64Array.of(1, -1),
  }));
  const moves = entriesOf({ width: classes, rows });
  const wins = graph.indicator(graph.apply('Greater', [outputs, 0]));
  return graph.apply('Add', [multiply(graph, wins, moves), graph.doubles([...Array(classes).keys()])]);
}

/** As `Prediction.evidence` after a vote: each class's margin against the rival that it does worst against. */
function closestMargins(graph: Graph, classes: number, outputs: Tensor): Tensor {
  const duels = Array.from({ length: classes }, (): number[] => []);
  classPairs(classes).forEach((pair, duel) => pair.forEach((c) => duels[c].push(duel)));
  // Class c is the second in its first c duels, whose outputs speak against it.
  const signs = duels.flatMap((own, c) => own.map((_, at) => (at < c ? -1 : 1)));
  const shape = [classes, classes - 1];
  const margins = graph.apply('Mul', [
    graph.columns(outputs, duels.flat(), shape),
    graph.doubles(signs, shape),
  ]);
  return graph.apply('ReduceMin', [margins], { axes: [2], keepdims: 0 });
}

function probabilitiesOf(graph: Graph, head: LoweredClasses, outputs: Tensor, scores: Tensor): Tensor | null {
  const { names, calibration } = head;
  if (!calibration) return null;
  const evidence = isElection(head) ? closestMargins(graph, names.length, outputs) : scores;
  const logits = graph.apply('Mul', [evidence, calibration.slope]);
  const shifted =
    names.length === 2 ? graph.apply('Add', [logits, graph.doubles([0, calibration.bias])]) : logits;
  return graph.apply('Softmax', [shifted], { axis: 1 });
}

/** The position of the class that is named, given the probabilities or, without any, the scores. */
function chosenClass(graph: Graph, values: Tensor, { threshold }: LoweredClasses): Tensor {
  if (!threshold) return graph.apply('ArgMax', [values], { axis: 1, keepdims: 0 });
  const [positive, negative] = [threshold.positive, 1 - threshold.positive].map((c) =>
    graph.integers([c], []),
  );
  const isBelow = graph.apply('Less', [
    graph.apply('Gather', [values, positive], { axis: 1 }),
    threshold.from,
  ]);
  return graph.apply('Where', [isBelow, negative, positive]);
}

/** Gives the notes on them. */
export function addClassOutputs(graph: Graph, head: LoweredClasses, outputs: Tensor): string[] {
  const { names } = head;
  const scores = scoresOf(graph, head, outputs);
  const probabilities = probabilitiesOf(graph, head, outputs, scores);
  const chosen = chosenClass(graph, probabilities ?? scores, head);
  graph.output('label', 'string', ['rows'], graph.apply('Gather', [graph.strings(names), chosen]));
  graph.output('scores', 'double', ['rows', names.length], scores);
  if (probabilities) graph.output('probabilities', 'double', ['rows', names.length], probabilities);
  return [
    `The outputs are "label", the name of the class, and "scores"${probabilities ? ' and "probabilities", each' : ','} with a column for each class.`,
    ...(isElection(head) ? ['The scores are votes: how many of the other classes each class beats.'] : []),
    ...describeThreshold(head),
  ];
}
