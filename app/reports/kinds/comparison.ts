import { curveMetrics } from '../../charts/figures/curves.ts';
import { formatCount, formatSpread } from '../../core/format.ts';
import { spell } from '../../core/message.ts';
import type { Spread } from '../../core/statistics.ts';
import { errorRate } from '../../metrics/error.ts';
import {
  describeRepeating,
  describeStream,
  type Measure,
  measureInSentence,
  measureOf,
  summariseRuns,
  type VariantResult,
} from '../../studies/comparison.ts';
import type { Comparison } from '../../studies/experiment.ts';
import { failureOf, remarksOf } from '../../studies/remarks.ts';
import {
  csvNameOf,
  describeTest,
  formatGap,
  formatP,
  metricColumns,
  type ResultColumn,
  shownColumns,
  streamColumns,
  usualColumns,
} from '../columns.ts';
import { sweepAnswers } from '../sweep-answer.ts';
import type { NumberRows, TextTable } from '../table.ts';
import type { Reporter } from './kind.ts';

function againstBest({ isBest, gap, versusBest }: VariantResult, { metric }: Measure): string {
  if (isBest || gap === null) return isBest ? 'best' : '–';
  if (!versusBest) return formatGap(metric, gap, 'pts');
  return `${formatGap(metric, versusBest.difference, 'pts')} (${formatP(versusBest.p)})`;
}

function progressOf({ runs, counted }: VariantResult): string {
  const unfinished = runs.filter(({ status }) => status !== 'finished');
  if (!unfinished.length) return 'finished';
  const { status } = unfinished[0];
  if (unfinished.length < runs.length) return `${unfinished.length} of ${runs.length} ${status}`;
  return counted.length ? `${status} after ${formatCount(counted[0].examples)} examples` : status;
}

function table(experiment: Comparison): TextTable {
  const { config, runs } = experiment;
  const results = summariseRuns(experiment);
  const column = (title: string, cell: (result: VariantResult) => string, isShown = true) =>
    isShown ? [{ title, cell }] : [];
  const columns = [
    ...column('Learner', ({ title }) => title),
    ...shownColumns(config).flatMap(({ title, read, format, hidesSpread }) => {
      const cell = (spread: Spread | null) =>
        formatSpread(spread && hidesSpread ? { ...spread, sd: 0 } : spread, format);
      return column(title, (result) => cell(read(result)), results.some(read));
    }),
    ...column(
      'Against the best',
      (result) => againstBest(result, measureOf(config)),
      results.some((result) => result.versusBest),
    ),
    ...column(
      'Status',
      progressOf,
      runs.some(({ status }) => status !== 'finished'),
    ),
  ];
  return {
    header: columns.map(({ title }) => title),
    rows: results.map((result) => columns.map(({ cell }) => cell(result))),
  };
}

function tableNotes(experiment: Comparison): string[] {
  const measure = measureOf(experiment.config);
  const notes = [describeStream(experiment.config), describeRepeating(experiment)].filter(Boolean);
  if (!summariseRuns(experiment).some((result) => result.versusBest)) return notes;
  const unit = measure.metric.unit === 'percent' ? 'percentage points of ' : '';
  return [
    ...notes,
    `The gap to the best is in ${unit}${measureInSentence(measure)}, with the p-value of ${describeTest(experiment.config)}.`,
  ];
}

function resultRows(experiment: Comparison): NumberRows {
  const results = summariseRuns(experiment);
  const usual = usualColumns(experiment.config);
  const others = [...metricColumns(experiment.config), ...streamColumns(experiment.config)].filter(
    ({ read }) => results.some(read),
  );
  const names = (columns: ResultColumn[]) =>
    columns.flatMap(({ csvName }) => [`${csvName}_mean`, `${csvName}_sd`]);
  const values = (columns: ResultColumn[], result: VariantResult) =>
    columns.flatMap(({ read }) => [read(result)?.mean ?? '', read(result)?.sd ?? '']);
  return [
    [
      'learner',
      'title',
      'budget',
      'runs',
      'finished_runs',
      ...names(usual),
      'gap_to_best',
      'p_value',
      ...names(others),
    ],
    ...results.map((result) => [
      result.learner.name,
      result.title,
      result.budget ?? '',
      result.runs.length,
      result.runs.filter(({ status }) => status === 'finished').length,
      ...values(usual, result),
      result.versusBest?.difference ?? result.gap ?? '',
      result.versusBest?.p ?? '',
      ...values(others, result),
    ]),
  ];
}

function curveRows(experiment: Comparison): NumberRows {
  const recorded = new Set(experiment.runs.flatMap(({ curve }) => Object.keys(curve.metrics)));
  const ranking = curveMetrics(experiment).map(({ name }) => name);
  const others = [...new Set([...ranking, ...recorded])].filter((name) => name !== errorRate.name);
  const hasFolds = experiment.config.test.kind === 'folds';
  const rows = summariseRuns(experiment).flatMap(({ learner, title, runs }) =>
    runs.flatMap(({ repeat, fold, curve, isBatch }) =>
      curve.examples.map((examples, i) => [
        ...[learner.name, title, repeat + 1, examples],
        ...(isBatch ? ['', ''] : [curve.mistakes[i], curve.mistakes[i] / examples]),
        ...[curve.size[i], curve.bytes[i]],
        ...others.map((name) => curve.metrics[name]?.[i] ?? ''),
        ...(fold === null ? [] : [fold + 1]),
      ]),
    ),
  );
  const added = [...others.map(csvNameOf), ...(hasFolds ? ['fold'] : [])];
  return [
    ['learner', 'title', 'repeat', 'examples', 'mistakes', 'mistake_rate', 'vectors', 'bytes', ...added],
    ...rows,
  ];
}

export const comparisonReporter: Reporter<Comparison> = {
  table,
  tableNotes,
  resultRows,
  curveRows,
  verdict: (experiment) => (experiment.config.budgets.length ? sweepAnswers(experiment) : []),
  warnings: (experiment) =>
    remarksOf(experiment, (run) => [...run.warnings, ...failureOf(run)]).map((remark) => spell(remark)),
  learners: (experiment) =>
    summariseRuns(experiment).map(({ title, learner, kernel }) => {
      const gamma = experiment.config.tune ? kernel.gamma : null;
      return { title, learner: { ...learner, parameters: { ...learner.parameters, gamma } } };
    }),
};
