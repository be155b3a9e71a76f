import { sum } from '../core/statistics.ts';
import type { Scores, Task } from './metric.ts';
import { METRICS } from './registry.ts';

/** For each metric that has a value, that of a model which ignores the features. `counts` are the classes' rows. */
export function baselinesOf(scores: Scores, counts: readonly number[], task: Task): Scores {
  const rows = sum(counts);
  const shares = Array.from(
    { length: Math.max(counts.length, task.classes) },
    (_, c) => (counts.at(c) ?? 0) / rows,
  );
  return Object.fromEntries(
    METRICS.map((metric) => [
      metric.name,
      (scores[metric.name] ?? null) === null ? null : metric.baseline(shares, rows, task),
    ]),
  );
}
