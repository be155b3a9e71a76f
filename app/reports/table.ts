// An experiment's results as people read them.
import { describeKernel, describeRepeats } from '../charts/figures/parts.ts';
import { studyCurves } from '../charts/figures/study.ts';
import { formatBytes, formatCount, formatPercent, formatSeconds, formatSpread } from '../core/format.ts';
import type { Spread } from '../core/statistics.ts';
import { measureOf, summariseRuns, type VariantResult } from '../studies/comparison.ts';
import type { Experiment } from '../studies/experiment.ts';

/** The first column names the row, and the others hold its figures. */
export interface TextTable {
  header: string[];
  rows: string[][];
}

function versusBest({ isBest, versusBest: test }: VariantResult): string {
  if (!test) return isBest ? 'best' : '–';
  const gap = `${test.difference < 0 ? '-' : '+'}${(100 * Math.abs(test.difference)).toFixed(2)}`;
  return `${gap} pts (${test.p < 0.001 ? 'p < 0.001' : `p = ${test.p.toFixed(3)}`})`;
}

function progressOf({ runs }: VariantResult): string {
  const unfinished = runs.filter(({ status }) => status !== 'finished');
  if (!unfinished.length) return 'finished';
  const { status } = unfinished[0];
  return unfinished.length === runs.length ? status : `${unfinished.length} of ${runs.length} ${status}`;
}

function comparisonTable({ runs }: Experiment): TextTable {
  const results = summariseRuns(runs);
  const column = (title: string, cell: (result: VariantResult) => string, isShown = true) =>
    isShown ? [{ title, cell }] : [];
  const spread = (
    title: string,
    read: (result: VariantResult) => Spread | null,
    format: (value: number) => string,
  ) => column(title, (result) => formatSpread(read(result), format), results.some(read));
  const columns = [
    ...column('Learner', ({ title }) => title),
    ...spread('Online mistakes', ({ mistakeRate }) => mistakeRate, formatPercent),
    ...spread('Test error', ({ testError }) => testError, formatPercent),
    ...spread('Vectors', ({ supportSize }) => supportSize, formatCount),
    ...spread('Memory', ({ bytes }) => bytes && { ...bytes, sd: 0 }, formatBytes),
    ...spread('Time', ({ trainSeconds }) => trainSeconds && { ...trainSeconds, sd: 0 }, formatSeconds),
    ...column(
      'Against the best',
      versusBest,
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

function studyTable(experiment: Experiment): TextTable {
  const { incremental, batch } = studyCurves(experiment);
  const cells = (step: number, quantity: 'accuracy' | 'supportSize', format: (value: number) => string) =>
    [incremental, batch].map((curves) => {
      const spread = { mean: curves[quantity][step], sd: curves[`${quantity}Sd`][step] };
      return formatSpread(step < curves[quantity].length ? spread : null, format);
    });
  return {
    header: ['Step', 'Incremental accuracy', 'Batch accuracy', 'Incremental vectors', 'Batch vectors'],
    rows: incremental.accuracy.map((_, step) => [
      String(step + 1),
      ...cells(step, 'accuracy', formatPercent),
      ...cells(step, 'supportSize', formatCount),
    ]),
  };
}

/** Columns that would be empty are left out. */
export function resultsTable(experiment: Experiment): TextTable {
  return experiment.config.kind === 'incremental' ? studyTable(experiment) : comparisonTable(experiment);
}

/** What a reader needs in order to understand the table away from the experiment. */
export function captionOf(experiment: Experiment): string {
  const { datasetName, survey, config, runs } = experiment;
  const repeats = describeRepeats(config);
  const ranked = measureOf(runs) === 'testError' ? 'test error' : 'online mistakes';
  return [
    `Results on ${datasetName} (${formatCount(survey.trainingRows)} rows).`,
    `${describeKernel(survey.kernel, config.tune)}.`,
    ...(repeats ? [`Figures are the ${repeats}.`] : []),
    ...(summariseRuns(runs).some((result) => result.versusBest)
      ? [`The gap to the best is in percentage points of ${ranked}, with the p-value of a paired t-test.`]
      : []),
  ].join(' ');
}
