// The figures of a comparison's results table. The window, the terminal, JSON and every export take them from here.
import { formatBytes, formatCount, formatSeconds } from '../core/format.ts';
import { flagOf } from '../core/message.ts';
import type { Spread } from '../core/statistics.ts';
import { isNumeric, targetIn } from '../core/target.ts';
import { coverage } from '../metrics/coverage.ts';
import { formatMetric, type Metric } from '../metrics/metric.ts';
import { r2 } from '../metrics/r2.ts';
import { errorOf, metricsOf } from '../metrics/registry.ts';
import { sequenceError } from '../metrics/sequences.ts';
import { cumulativeLoss, temporalKappa } from '../metrics/stream.ts';
import { type Measure, measureOf, measureTitle } from '../studies/measure.ts';
import { measured, type VariantResult } from '../studies/comparison.ts';
import type { ComparisonConfig } from '../studies/config.ts';

export interface ResultColumn {
  /** The column's key in JSON. */
  key: string;
  /** The column's name in CSV, before `_mean` and `_sd`. */
  csvName: string;
  title: string;
  read(result: VariantResult): Spread | null;
  format(value: number): string;
  /** The results are ranked by it. */
  ranks: boolean;
  /** Its spread tells a reader nothing, so tables for people leave that out. */
  hidesSpread?: boolean;
}

export const csvNameOf = (key: string) => flagOf(key).replaceAll('-', '_');

/** In CSV, each column is a mean and a standard deviation. */
export const csvNames = (columns: ResultColumn[]) =>
  columns.flatMap(({ csvName }) => [`${csvName}_mean`, `${csvName}_sd`]);
export const csvValues = (columns: ResultColumn[], result: VariantResult) =>
  columns.flatMap(({ read }) => [read(result)?.mean ?? '', read(result)?.sd ?? '']);

function metricColumn(measure: Measure, ranking: Measure, key: string, csvName: string): ResultColumn {
  return {
    ...{ key, csvName, title: measureTitle(measure) },
    read: (result) => measured(measure, result),
    format: (value) => formatMetric(measure.metric, value),
    ranks: measure.metric === ranking.metric && measure.on === ranking.on,
  };
}

function sizeColumn(
  key: 'supportSize' | 'bytes' | 'trainSeconds',
  csvName: string,
  title: string,
  format: ResultColumn['format'],
): ResultColumn {
  const hidesSpread = key !== 'supportSize';
  return { key, csvName, title, format, hidesSpread, read: (result) => result[key], ranks: false };
}

const sizeColumns = [
  sizeColumn('supportSize', 'vectors', 'Vectors', formatCount),
  sizeColumn('bytes', 'bytes', 'Memory', formatBytes),
  sizeColumn('trainSeconds', 'train_seconds', 'Time', formatSeconds),
];

/** The error along the stream, and on the held-out rows. */
function errorColumns(config: ComparisonConfig): [online: ResultColumn, test: ResultColumn] {
  const ranking = measureOf(config);
  const column = (on: Measure['on'], key: string) =>
    metricColumn({ metric: errorOf(ranking.metric), on }, ranking, key, csvNameOf(key));
  return isNumeric(ranking.metric)
    ? [column('online', 'onlineRmse'), column('test', 'testRmse')]
    : [column('online', 'mistakeRate'), column('test', 'testError')];
}

/** Those that every comparison has. A value may be null. */
export const usualColumns = (config: ComparisonConfig) => [...errorColumns(config), ...sizeColumns];

/** A column for each other metric, on the rows that rank the comparison. */
export function metricColumns(config: ComparisonConfig): ResultColumn[] {
  const ranking = measureOf(config);
  const { on } = ranking;
  return metricsOf(targetIn(ranking.metric))
    .filter((metric) => metric !== errorOf(metric))
    .map((metric) => metricColumn({ metric, on }, ranking, metric.name, `${on}_${csvNameOf(metric.name)}`));
}

/** What the stream's settings add. */
export function streamColumns(config: ComparisonConfig): (ResultColumn & { isShown: boolean })[] {
  const ranking = measureOf(config);
  const on = config.sequences ? ranking.on : 'online';
  const column = (metric: Pick<Metric, 'name' | 'title' | 'unit'>, isShown: boolean) => ({
    ...{ key: metric.name, csvName: csvNameOf(metric.name), title: metric.title, ranks: false, isShown },
    read: (result: VariantResult) => measured({ metric, on }, result),
    format: (value: number) => formatMetric(metric, value),
  });
  if (config.sequences)
    return [column({ ...sequenceError, title: `Wrong ${on === 'test' ? 'test ' : ''}sequences` }, true)];
  const labelsUsed = column(
    { name: 'labelsUsed', title: 'Labels used', unit: 'count' },
    config.labelShare < 1,
  );
  return isNumeric(ranking.metric)
    ? [labelsUsed]
    : [column(temporalKappa, config.order === 'file'), labelsUsed, column(cumulativeLoss, false)];
}

/** Beyond the usual ones, all those that any of the results has. */
export const measuredColumns = (config: ComparisonConfig, results: VariantResult[]) =>
  [...metricColumns(config), ...streamColumns(config)].filter(({ read }) => results.some(read));

/** For people: the metric that ranks comes first, and the test error only where there are test rows. */
export function shownColumns(config: ComparisonConfig): ResultColumn[] {
  const [online, test] = errorColumns(config);
  const metrics = metricColumns(config);
  return [
    ...metrics.filter(({ ranks }) => ranks),
    ...(config.test.kind === 'none' ? [online] : [online, test]),
    ...metrics.filter(({ key, ranks }) => !ranks && [r2.name, coverage.name].includes(key)),
    ...streamColumns(config).filter(({ isShown }) => isShown),
    ...sizeColumns,
  ];
}

/** A difference of two scores, with its sign. Those of rates are in percentage points. */
export function formatGap({ unit }: Metric, gap: number, points = 'points'): string {
  const size =
    unit === 'percent'
      ? `${(100 * Math.abs(gap)).toFixed(2)} ${points}`
      : formatMetric({ unit }, Math.abs(gap));
  return (gap < 0 ? '-' : '+') + size;
}

export const formatP = (p: number) => (p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`);

export function describeTest({ test }: ComparisonConfig): string {
  return test.kind === 'folds' ? 'a paired t-test, corrected for overlapping folds' : 'a paired t-test';
}
