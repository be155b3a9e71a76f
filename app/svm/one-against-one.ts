// An SVM for each pair of classes (Knerr, Personnaz and Dreyfus 1990). They vote, and share their support vectors.
import type { LabelledExample } from '../core/example.ts';
import { classPairs, type Hypothesis, type Segment } from '../core/hypothesis.ts';
import type { KernelRows } from './kernel-rows.ts';
import { relay } from './progress.ts';
import { type DualSolution, solveDual } from './solver.ts';

export interface ClassSide {
  examples: readonly LabelledExample[];
  cost: number;
}

/** One class's share of a pair's solution: the examples whose β is not 0, by their position in the class. */
interface Share {
  label: number;
  betas: Map<number, number>;
}

interface Machine {
  bias: number;
  shares: Share[];
}

function shareOf(label: number, beta: Float64Array): Share {
  const betas = new Map<number, number>();
  for (let position = 0; position < beta.length; position++)
    if (beta[position]) betas.set(position, beta[position]);
  return { label, betas };
}

function machineOf({ beta, bias }: DualSolution, a: number, b: number, split: number): Machine {
  return { bias, shares: [shareOf(a, beta.subarray(0, split)), shareOf(b, beta.subarray(split))] };
}

/** Lists the support vectors class by class, so that each machine's weights are two runs of them. */
function assemble(sides: readonly ClassSide[], machines: readonly Machine[]): Hypothesis<LabelledExample> {
  const used = sides.map(() => new Set<number>());
  for (const { label, betas } of machines.flatMap((machine) => machine.shares)) {
    for (const position of betas.keys()) used[label].add(position);
  }
  const vectors: LabelledExample[] = [];
  const runs = sides.map(({ examples }, label) => {
    const positions = [...used[label]].sort((p, q) => p - q);
    const start = vectors.length;
    for (const position of positions) vectors.push(examples[position]);
    return { start, positions };
  });
  const segmentOf = ({ label, betas }: Share): Segment => ({
    start: runs[label].start,
    weights: new Float64Array(runs[label].positions.map((position) => betas.get(position) ?? 0)),
  });
  const outputs = machines.map(({ bias, shares }) => ({ bias, segments: shares.map(segmentOf) }));
  return { vectors, last: { decision: 'vote', outputs }, averaged: null };
}

/** A class with no examples loses every vote against a class that has some. */
export function* solveOneAgainstOne(
  rows: KernelRows,
  sides: readonly ClassSide[],
): Generator<number, { hypothesis: Hypothesis<LabelledExample>; converged: boolean }> {
  const counts = sides.map(({ examples }) => examples.length);
  const sideOf = (label: number) => ({ size: counts[label], cost: sides[label].cost });
  const pairs = classPairs(sides.length);
  const effortOf = (a: number, b: number) => (counts[a] && counts[b] ? (counts[a] + counts[b]) ** 2 : 0);
  const totalEffort = pairs.reduce((total, [a, b]) => total + effortOf(a, b), 0);
  const machines: Machine[] = [];
  rows.load(sides.map(({ examples }) => examples));
  let spent = 0;
  let converged = true;
  for (const [a, b] of pairs) {
    const effort = effortOf(a, b);
    if (!effort) {
      machines.push({ bias: Math.sign(counts[a] - counts[b]), shares: [] });
      continue;
    }
    yield spent / totalEffort;
    rows.select(a, b);
    const solving = solveDual(rows, sideOf(a), sideOf(b));
    const solution = yield* relay(solving, (progress) => (spent + progress * effort) / totalEffort);
    machines.push(machineOf(solution, a, b, counts[a]));
    converged &&= solution.converged;
    spent += effort;
  }
  return { hypothesis: assemble(sides, machines), converged };
}
