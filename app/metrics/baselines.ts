import { sum } from '../core/statistics.ts';
import type { Metric, Scores, Task } from './metric.ts';
import { METRICS } from './registry.ts';

/** For each metric that has a value, that of a model which ignores the features. `counts` are the classes' rows. */
export function baselinesOf(scores: Scores, counts: readonly number[], task: Task): Scores {
  const rows = sum(counts);
  const length = Math.max(counts.length, task.classes);
  const shares = Array.from({ length }, (_, c) => (counts.at(c) ?? 0) / rows);
  const baselineOf = (metric: Metric) =>
    (scores[metric.name] ?? null) === null ? null : metric.baseline(shares, rows, task);
  return Object.fromEntries(METRICS.map((metric) => [metric.name, baselineOf(metric)]));
}
