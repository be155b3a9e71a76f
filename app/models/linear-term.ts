// The part that a fitted model's linear term plays beside its vectors.
import type { Example } from '../core/example.ts';
import { denseWeights, type Hypothesis, ruleOf } from '../core/hypothesis.ts';
import { sum } from '../core/statistics.ts';
import { isTable, usedColumns } from '../data/encoding/schema.ts';
import { LEARNED_SPACE, readLinear } from '../engine/learned-space.ts';
import { sizeOf } from './embeddings/registry.ts';
import type { Predictor } from './predictor.ts';
import type { Scorer } from './scorer.ts';

/** One vector for each output, or none without a linear term. */
export const linearTermWeights = ({ embedding }: Hypothesis) =>
  embedding?.kind === LEARNED_SPACE ? readLinear(embedding.state) : [];

/** The columns that it weighs. Undefined unless the model has both a linear term and vectors. */
export function linearColumns({ hypothesis, encoding }: Predictor): string[] | undefined {
  const weighed = new Set(linearTermWeights(hypothesis).flatMap(({ indices }) => [...indices]));
  if (weighed.size === 0 || sizeOf(hypothesis) === 0) return undefined;
  return (isTable(encoding) ? usedColumns(encoding) : []).flatMap(({ column, indices }) =>
    indices.some((index) => weighed.has(index)) ? column.name : [],
  );
}

/** Whether it moves the scores further than the vectors do, on the way from the baseline to x. */
export function linearTermDecides(
  hypothesis: Hypothesis,
  scorer: Scorer,
  x: Example,
  baseline: Example,
): boolean {
  if (linearTermWeights(hypothesis).length === 0) return false;
  const [from, to] = [baseline, x].map((example) => scorer.row(example).save());
  const moves = ruleOf(hypothesis).outputs.map((output) =>
    Array.from(denseWeights(output, to.length), (weight, i) => weight * (to[i] - from[i])),
  );
  const size = sizeOf(hypothesis);
  const reachOf = (start: number, end?: number) =>
    Math.hypot(...moves.map((own) => sum(own.slice(start, end))));
  return reachOf(size) > reachOf(0, size);
}
