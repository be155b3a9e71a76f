// What `compare` prints for one data set.
import { errorOf } from '../../app/metrics/registry.ts';
import { metricColumns, type ResultColumn, streamColumns, usualColumns } from '../../app/reports/columns.ts';
import { heldOutKeys } from '../../app/reports/held-out.ts';
import { captionOf, resultsTable } from '../../app/reports/kinds/registry.ts';
import { regretOf, regretTable } from '../../app/reports/regret.ts';
import { sweepAnswers } from '../../app/reports/sweep-answer.ts';
import { measureOf, repeatErrorOf } from '../../app/studies/measure.ts';
import { measured, smallestWithin, summariseRuns, type VariantResult } from '../../app/studies/comparison.ts';
import type { Comparison } from '../../app/studies/experiment.ts';
import { splitOf } from '../../app/studies/splits/describe.ts';
import { targetKeys } from './report-lines.ts';
import { print, table, warningsSoFar } from './terminal.ts';
import { tuningTables } from './tuning.ts';

/** `within` is how many points a sweep's smallest model may be from the best. */
export function comparisonDocument(experiment: Comparison, within: number) {
  const { preflight, tuning, config } = experiment;
  const results = summariseRuns(experiment);
  const smallest = config.budgets.length > 0 && smallestWithin(results, measureOf(config), within);
  const error = errorOf(preflight.head);
  const figures = (columns: ResultColumn[], result: VariantResult) =>
    Object.fromEntries(columns.map(({ key, read }) => [key, read(result)]));
  return {
    label: preflight.label,
    ...targetKeys(preflight.head),
    metric: config.metric,
    split: splitOf(experiment),
    results: results.map((result) => ({
      learner: result.learner.name,
      title: result.title,
      budget: result.budget,
      parameters: result.learner.parameters,
      kernel: result.kernel,
      repeats: new Set(result.runs.map(({ repeat }) => repeat)).size,
      ...figures([...usualColumns(config), ...streamColumns(config)], result),
      metrics: {
        [error.name]: measured({ ...measureOf(config), metric: error }, result),
        ...figures(metricColumns(config), result),
      },
      predictorBytes: result.runs.at(0)?.predictorBytes,
      ...heldOutKeys(result),
      versusBest: result.versusBest,
      regret: regretOf(result),
      ...(config.tune && { tuning: tuning.find(({ variant }) => variant === result.variant)?.trials }),
    })),
    ...(smallest && { smallest: { learner: smallest.learner.name, budget: smallest.budget, within } }),
    ...(preflight.meanScores
      ? { mean: preflight.meanScores[measureOf(config).on] }
      : { majorityError: preflight.majorityError }),
    repeatError: repeatErrorOf(experiment),
  };
}

export function regretLines(experiment: Comparison): string[] {
  const own = regretTable(experiment);
  return own ? [table(own.table), [own.caption, ...own.notes].join('\n')] : [];
}

export function reportComparison(
  experiment: Comparison,
  { json, within }: { json?: boolean; within: number },
): void {
  print(json, { ...comparisonDocument(experiment, within), warnings: warningsSoFar() }, () => [
    ...tuningTables(experiment),
    table(resultsTable(experiment)),
    captionOf(experiment),
    ...regretLines(experiment),
    ...sweepAnswers(experiment, [within]),
  ]);
}
