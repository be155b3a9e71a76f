// The end of the graph: from a rule's outputs to scores, probabilities and the class that is named.
import { classCount, classPairs, holdsElection, type Rule } from '../../../core/hypothesis.ts';
import type { Calibration } from '../../calibration.ts';
import { type Decision, thresholdOf } from '../../decision.ts';
import type { Graph, Tensor } from './graph.ts';
import { ConstantMatrix } from './matrix.ts';

/** Computes the same values as `Prediction.scores`. */
export function scoresOf(graph: Graph, rule: Rule, outputs: Tensor): Tensor {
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
  const wins = graph.indicator(graph.apply('Greater', [outputs, 0]));
  return graph.apply('Add', [moves.multiply(graph, wins), graph.doubles([...Array(classes).keys()])]);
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

export function probabilitiesOf(
  graph: Graph,
  rule: Rule,
  { slope, bias }: Calibration,
  { outputs, scores }: Record<'outputs' | 'scores', Tensor>,
): Tensor {
  const classes = classCount(rule);
  const evidence = holdsElection(rule) ? closestMargins(graph, classes, outputs) : scores;
  const logits = graph.apply('Mul', [evidence, slope]);
  const shifted = classes === 2 ? graph.apply('Add', [logits, graph.doubles([0, bias])]) : logits;
  return graph.apply('Softmax', [shifted], { axis: 1 });
}

/** The position of the class that is named, given the probabilities or, without any, the scores. */
export function chosenClass(graph: Graph, values: Tensor, decision: Decision | null): Tensor {
  const threshold = thresholdOf(decision);
  if (!decision || threshold === null) return graph.apply('ArgMax', [values], { axis: 1, keepdims: 0 });
  const [positive, negative] = [decision.positive, 1 - decision.positive].map((c) => graph.integers([c], []));
  const isBelow = graph.apply('Less', [graph.apply('Gather', [values, positive], { axis: 1 }), threshold]);
  return graph.apply('Where', [isBelow, negative, positive]);
}
