import { formatCount } from '../../app/core/format.ts';
import { flagOf } from '../../app/core/message.ts';
import { formatMetric } from '../../app/metrics/metric.ts';
import { findMetric } from '../../app/metrics/registry.ts';
import { describeSplit } from '../../app/studies/variants.ts';
import { summariseRuns, trialMeasureTitle } from '../../app/studies/comparison.ts';
import type { Comparison } from '../../app/studies/experiment.ts';
import { table } from './terminal.ts';

const SHOWN_TRIALS = 8;

/** For each variant, the best of what tuning tried. */
export function tuningTables(experiment: Comparison): string[] {
  const results = summariseRuns(experiment);
  const metric = findMetric(experiment.config.metric);
  return experiment.tuning.map(({ variant, split, trials }) => {
    const title = results[variant].title + describeSplit(split, experiment.config);
    if (trials.length === 1) return `${title} has nothing left to tune.`;
    const keys = Object.keys(trials[0].parameters);
    const rows = trials
      .slice(0, SHOWN_TRIALS)
      .map(({ gamma, parameters, rows, score }) => [
        String(gamma),
        ...keys.map((key) => String(parameters[key] ?? '–')),
        formatCount(rows),
        score === null ? '–' : formatMetric(metric, score),
      ]);
    const header = ['gamma', ...keys.map(flagOf), 'Rows', trialMeasureTitle(metric, results[variant])];
    return `${title}: the best ${rows.length} of ${trials.length} settings tried\n${table({ header, rows })}`;
  });
}
