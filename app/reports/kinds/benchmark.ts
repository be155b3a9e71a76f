import { describeKernelOf } from '../../charts/figures/parts.ts';
import { formatCount } from '../../core/format.ts';
import { type Message, message } from '../../core/message.ts';
import { isNumeric } from '../../core/target.ts';
import { counted } from '../../data/wording.ts';
import { isComplete, summariseBenchmark, winnersOf } from '../../studies/benchmark.ts';
import { measureOf } from '../../studies/measure.ts';
import { firstRuns } from '../../studies/variants.ts';
import type { VariantResult } from '../../studies/comparison.ts';
import { type Benchmark, type BenchmarkPart, isActive } from '../../studies/experiment.ts';
import { comparisonOf } from '../../studies/kinds/benchmark.ts';
import {
  csvNames,
  csvValues,
  measuredColumns,
  type ResultColumn,
  shownColumns,
  usualColumns,
} from '../columns.ts';
import { benchmarkSplitNotes } from '../held-out.ts';
import { omissionsOf, PAIRS_CAPTION, pairsTable, rankingVerdict } from '../ranking.ts';
import type { NumberRows, TextTable } from '../table.ts';
import type { Reporter } from './kind.ts';

/** The figure of that key, or else the one that ranks. */
export function columnOf({ config }: Benchmark, key?: string): ResultColumn {
  const columns = shownColumns(comparisonOf(config));
  return columns.find((column) => column.key === key) ?? columns.filter(({ ranks }) => ranks)[0];
}

/** The cells leave out the per cent sign, to keep a table of many learners narrow, so this names the unit. */
export const describeCells = (column: ResultColumn) =>
  column.title + (column.format(0).endsWith('%') ? ' in per cent' : '');

/** A learner that has not done all its runs has no figure that could stand beside the others'. */
export function benchmarkCell(
  result: VariantResult | undefined,
  { read, format, hidesSpread }: ResultColumn,
): string {
  if (!result) return '–';
  if (result.runs.some(({ failure }) => failure)) return 'failed';
  if (!isComplete(result)) return result.runs.some(({ status }) => isActive(status)) ? '…' : '–';
  const spread = read(result);
  if (!spread) return '–';
  const figures = hidesSpread || result.runs.length === 1 ? [spread.mean] : [spread.mean, spread.sd];
  return figures.map((value) => format(value).replace('%', '')).join(' ± ');
}

/** A run's own warnings are too many to list for every cell, so this only says whose they are. */
function warningsOn({ name, preflight, runs }: BenchmarkPart, titles: string[]): Message[] {
  const warned = titles.filter((_, i) =>
    runs.some(({ variant, warnings }) => variant === i && warnings.length),
  );
  const pointer = `There are warnings about ${warned.join(', ')}. The comparison on this data set alone gives them.`;
  return [...(preflight ? preflight.warnings : []), ...(warned.length ? [pointer] : [])].map(
    (warning) => message`${name}: ${warning}`,
  );
}

export const dataWarningsOf = ({ parts, titles }: Benchmark) =>
  parts.flatMap((part) => warningsOn(part, titles));

function table(benchmark: Benchmark, key?: string): TextTable {
  const { titles } = benchmark;
  const { datasets, ranking } = summariseBenchmark(benchmark);
  const column = columnOf(benchmark, key);
  const rows = datasets.map(({ part, results }) => [
    part.name,
    ...titles.map((_, i) => benchmarkCell(results[i], column)),
  ]);
  const header = ['Data set', ...titles];
  if (!column.ranks) return { header, rows };
  const bold = datasets.map((dataset) => [false, ...winnersOf(dataset)]);
  if (ranking) {
    const ranks = ranking.averageRanks;
    rows.push(['Average rank', ...ranks.map((rank) => rank.toFixed(2))]);
    bold.push([false, ...ranks.map((rank) => rank === Math.min(...ranks))]);
  }
  return { header, rows, bold, footerRows: ranking ? 1 : 0 };
}

/** A row for each data set and learner. */
function resultRows(benchmark: Benchmark): NumberRows {
  const { titles } = benchmark;
  const config = comparisonOf(benchmark.config);
  const { datasets, ranking } = summariseBenchmark(benchmark);
  const all = datasets.flatMap(({ results }) => results);
  const columns = [...usualColumns(config), ...measuredColumns(config, all)];
  const header = ['dataset', 'learner', 'title', 'gamma', 'runs', 'finished_runs', 'ranked', 'average_rank'];
  const rows = datasets.flatMap(({ part, results, omission }) =>
    results.map((result, i) => [
      ...[part.name, result.learner.name, titles[i], result.kernel.gamma, result.runs.length],
      result.runs.filter(({ status }) => status === 'finished').length,
      ...[Number(omission === null), ranking?.averageRanks[i] ?? ''],
      ...csvValues(columns, result),
    ]),
  );
  return [[...header, ...csvNames(columns)], ...rows];
}

/** Each finished run is one point: the curves along the stream are in each data set's comparison. */
function runRows(benchmark: Benchmark): NumberRows {
  const { config, parts, titles } = benchmark;
  const { metric, on } = measureOf(comparisonOf(config));
  const rows = parts.flatMap(({ name, runs }) =>
    runs
      .filter(({ status }) => status === 'finished')
      .map((run) => {
        const { learner, variant, repeat, fold, kernel, size, bytes, trainSeconds } = run;
        const which = [name, learner.name, titles[variant], repeat + 1, fold === null ? '' : fold + 1];
        const score = (on === 'test' ? run.test : run)?.metrics[metric.name] ?? '';
        return [...which, kernel.gamma, score, size, bytes, trainSeconds];
      }),
  );
  const score = columnOf(benchmark).csvName;
  return [
    ['dataset', 'learner', 'title', 'repeat', 'fold', 'gamma', score, 'vectors', 'bytes', 'train_seconds'],
    ...rows,
  ];
}

export const benchmarkReporter: Reporter<Benchmark> = {
  subject: (benchmark, key) =>
    `${describeCells(columnOf(benchmark, key))} on ${counted(benchmark.parts.length, 'data set')}.`,
  table,
  tableNotes(benchmark, key) {
    if (!columnOf(benchmark, key).ranks) return benchmarkSplitNotes(benchmark);
    const omitted = summariseBenchmark(benchmark).datasets.filter(({ omission }) => omission !== null);
    const names = omitted.map(({ part }) => part.name).join(', ');
    return [
      'The best in each row is in bold.',
      ...(names ? [`The ranking leaves out ${names}.`] : []),
      ...benchmarkSplitNotes(benchmark),
    ];
  },
  furtherTables(benchmark) {
    const pairs = pairsTable(benchmark.titles, summariseBenchmark(benchmark));
    return pairs.rows.length ? [{ table: pairs, caption: PAIRS_CAPTION }] : [];
  },
  resultRows,
  curveRows: runRows,
  verdict: (benchmark) => rankingVerdict(benchmark.titles, summariseBenchmark(benchmark)),
  warnings: (benchmark) => [...omissionsOf(summariseBenchmark(benchmark)), ...dataWarningsOf(benchmark)],
  data: ({ parts, config }) =>
    parts.flatMap(({ name, preflight }) => {
      if (!preflight) return [];
      const heldOut = preflight.testRows ? ` and ${formatCount(preflight.testRows)} held out` : '';
      const facts = [
        counted(preflight.trainingRows, 'row') + heldOut,
        isNumeric(preflight.head) ? 'a number' : counted(preflight.classes.length, 'class', 'classes'),
      ];
      return [[name, [...facts, describeKernelOf({ preflight, config: comparisonOf(config) })].join(', ')]];
    }),
  // Tuning gives each data set its own settings, so only what the user fixed holds for all of them.
  learners({ config, parts, titles }) {
    const runs = firstRuns(parts.find((part) => part.runs.length)?.runs ?? []);
    return runs.map(({ learner }, i) => {
      const isShared = ([key, value]: [string, unknown]) =>
        !config.tune ||
        parts.every((part) =>
          part.runs.every((run) => run.variant !== i || run.learner.parameters[key] === value),
        );
      const parameters = Object.fromEntries(Object.entries(learner.parameters).filter(isShared));
      return { title: titles[i], learner: { ...learner, parameters } };
    });
  },
};
