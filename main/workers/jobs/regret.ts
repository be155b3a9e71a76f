import type { Encoding } from '../../../app/data/encoding.ts';
import type { Registry } from '../../../app/learners/kit/learner.ts';
import type { Comparison, Split } from '../../../app/studies/experiment.ts';
import { type BatchSolution, regretAlong, solveOnRows } from '../../../app/studies/regret.ts';
import type { Rows } from '../../../app/studies/rows.ts';
import { streamOf } from '../../../app/studies/stream.ts';
import type { LearnerAndKernel } from '../../../app/studies/trainers/trainer.ts';
import type { TrainReport } from '../checkpoints.ts';
import type { Context } from '../context.ts';

/** A worker's next run is mostly another learner, or another order, on the same rows. */
let last: { key: string; solution: BatchSolution } | undefined;

export function regretOfRun(
  { id, createdAt, config, preflight }: Comparison,
  { learner, kernel, repeat, fold, memoryLimit }: LearnerAndKernel & Split & { memoryLimit: number },
  { training, encoding }: { training: Rows; encoding: Encoding },
  registry: Registry,
  context: Context<TrainReport>,
) {
  const key = JSON.stringify([id, createdAt, kernel, fold === null ? null : [repeat, fold]]);
  if (last?.key !== key)
    last = { key, solution: context.complete(solveOnRows(training, encoding, kernel, memoryLimit)) };
  const played = { ...config, learner, registry, head: preflight.head };
  return regretAlong(last.solution, streamOf(training, encoding, config, repeat), played);
}
