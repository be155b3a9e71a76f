import { curveMetrics } from '../../charts/figures/curves.ts';
import { formatSpread } from '../../core/format.ts';
import { isNumeric } from '../../core/target.ts';
import { counted } from '../../data/wording.ts';
import { KERNELS } from '../../engine/kernel.ts';
import { errorRate } from '../../metrics/error.ts';
import { formatInterval } from '../../metrics/intervals.ts';
import { describeRepeating, type Measure, measureInSentence, measureOf } from '../../studies/measure.ts';
import { describeStream, summariseRuns, type VariantResult } from '../../studies/comparison.ts';
import type { Comparison } from '../../studies/experiment.ts';
import { failureOf, remarksOf } from '../../studies/remarks.ts';
import {
  csvNameOf,
  csvNames,
  csvValues,
  describeTest,
  formatGap,
  formatP,
  measuredColumns,
  type ResultColumn,
  shownColumns,
  usualColumns,
} from '../columns.ts';
import { heldOutKeys, splitNotes } from '../held-out.ts';
import { regretTables } from '../regret.ts';
import { sweepAnswers } from '../sweep-answer.ts';
import { type NumberRows, type TextColumn, type TextTable, textTable } from '../table.ts';
import type { Reporter } from './kind.ts';

function againstBest({ isBest, gap, versusBest }: VariantResult, { metric }: Measure): string {
  if (isBest || gap === null) return isBest ? 'best' : '–';
  if (!versusBest) return formatGap(metric, gap, 'pts');
  return `${formatGap(metric, versusBest.difference, 'pts')} (${formatP(versusBest.p)})`;
}

const hasGaps = (results: VariantResult[]) => results.some(({ isBest, gap }) => !isBest && gap !== null);

/** How far the figures of a learner with no finished run reach. */
export const describeReach = ({ counted: runs }: VariantResult) =>
  runs.length ? `after ${counted(runs[0].examples, 'example')}` : '';

function progressOf(result: VariantResult): string {
  const { runs } = result;
  const unfinished = runs.filter(({ status }) => status !== 'finished');
  if (!unfinished.length) return 'finished';
  const { status } = unfinished[0];
  if (unfinished.length < runs.length) return `${unfinished.length} of ${runs.length} ${status}`;
  return `${status} ${describeReach(result)}`.trimEnd();
}

const figureColumn = ({ title, read, format, hidesSpread }: ResultColumn): TextColumn<VariantResult> => [
  title,
  (result) => {
    const spread = read(result);
    return formatSpread(spread && hidesSpread ? { ...spread, sd: 0 } : spread, format);
  },
];

function table(experiment: Comparison): TextTable {
  const { config, runs } = experiment;
  const [results, measure] = [summariseRuns(experiment), measureOf(config)];
  const figures = shownColumns(config).filter(({ read }) => results.some(read));
  const intervalOf = (result: VariantResult) => formatInterval(measure.metric, heldOutKeys(result).intervals);
  return textTable(results, [
    ['Learner', ({ title }) => title],
    ...figures.map(figureColumn),
    config.repeats === 1 && results.some(intervalOf) && ['95% interval', (own) => intervalOf(own) ?? '–'],
    hasGaps(results) && ['Against the best', (own) => againstBest(own, measure)],
    runs.some(({ status }) => status !== 'finished') && ['Status', progressOf],
  ]);
}

function tableNotes(experiment: Comparison): string[] {
  const measure = measureOf(experiment.config);
  const notes = [
    describeStream(experiment.config),
    describeRepeating(experiment),
    ...splitNotes(experiment),
  ].filter(Boolean);
  const results = summariseRuns(experiment);
  if (!hasGaps(results)) return notes;
  const test = results.some(({ versusBest }) => versusBest)
    ? `, with the p-value of ${describeTest(experiment.config)}`
    : '';
  const unit = measure.metric.unit === 'percent' ? 'percentage points of ' : '';
  return [...notes, `The gap to the best is in ${unit}${measureInSentence(measure)}${test}.`];
}

function resultRows(experiment: Comparison): NumberRows {
  const results = summariseRuns(experiment);
  const usual = usualColumns(experiment.config);
  const others = measuredColumns(experiment.config, results);
  const start = ['learner', 'title', 'budget', 'runs', 'finished_runs'];
  const rows = results.map((result) => {
    const { learner, title, budget, runs, versusBest, gap } = result;
    const finished = runs.filter(({ status }) => status === 'finished');
    const cells = [learner.name, title, budget ?? '', runs.length, finished.length];
    const test = [versusBest?.difference ?? gap ?? '', versusBest?.p ?? ''];
    return [...cells, ...csvValues(usual, result), ...test, ...csvValues(others, result)];
  });
  return [[...start, ...csvNames(usual), 'gap_to_best', 'p_value', ...csvNames(others)], ...rows];
}

function curveRows(experiment: Comparison): NumberRows {
  const recorded = new Set(experiment.runs.flatMap(({ curve }) => Object.keys(curve.metrics)));
  const ranking = curveMetrics(experiment).map(({ name }) => name);
  const others = [...new Set([...ranking, ...recorded])].filter((name) => name !== errorRate.name);
  const hasFolds = experiment.config.test.kind === 'folds';
  const rows = summariseRuns(experiment).flatMap(({ learner, title, runs }) =>
    runs.flatMap(({ repeat, fold, curve, mistakes }) =>
      curve.examples.map((examples, i) => [
        ...[learner.name, title, repeat + 1, examples],
        ...(mistakes === null || isNumeric(experiment.preflight.head)
          ? ['', '']
          : [curve.mistakes[i], curve.mistakes[i] / examples]),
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
  furtherTables: regretTables,
  resultRows,
  curveRows,
  verdict: sweepAnswers,
  warnings: (experiment) => remarksOf(experiment, (run) => [...run.warnings, ...failureOf(run)]),
  learners: (experiment) =>
    summariseRuns(experiment).map(({ title, learner, kernel }) => {
      const gamma =
        experiment.config.tune && KERNELS[kernel.type].uses.includes('gamma') ? kernel.gamma : null;
      return { title, learner: { ...learner, parameters: { ...learner.parameters, gamma } } };
    }),
};
