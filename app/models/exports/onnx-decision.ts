// The end of the graph: from a rule's outputs to scores, probabilities and the class that is named.
import { classCount, classPairs, holdsElection, type Rule } from '../../core/hypothesis.ts';
import type { Calibration } from '../calibration.ts';
import { type Decision, thresholdOf } from '../decision.ts';
import { ELEMENT_TYPES, type Graph, type Tensor } from './onnx-graph.ts';
import { ConstantMatrix } from './onnx-matrix.ts';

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
  const wins = graph.apply('Cast', [graph.apply('Greater', [outputs, 0])], { to: ELEMENT_TYPES.double });
  return graph.apply('Add', [
    moves.multiply(graph, wins),
    graph.doubles(Array.from({ length: classes }, (_, c) => c)),
  ]);
}

/** As `Prediction.evidence` after a vote: each class's margin against the rival that it does worst against. */
function closestMargins(graph: Graph, classes: number, outputs: Tensor): Tensor {
  const byClass = Array.from({ length: classes }, (): { duel: number; sign: number }[] => []);
  classPairs(classes).forEach(([first, second], duel) => {
    byClass[first].push({ duel, sign: 1 });
    byClass[second].push({ duel, sign: -1 });
  });
  const [duels, shape] = [byClass.flat(), [classes, classes - 1]];
  const own = graph.apply(
    'Gather',
    [
      outputs,
      graph.integers(
        duels.map(({ duel }) => duel),
        shape,
      ),
    ],
    { axis: 1 },
  );
  const margins = graph.apply('Mul', [
    own,
    graph.doubles(
      duels.map(({ sign }) => sign),
      shape,
    ),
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
  const logits = graph.apply('Mul', [
    holdsElection(rule) ? closestMargins(graph, classes, outputs) : scores,
    slope,
  ]);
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
