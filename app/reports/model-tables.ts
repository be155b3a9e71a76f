// A model's scores, failures and effects as tables, the same in the window, the terminal and the report.
import { curveTitle, effectTitle, formatEffect } from '../charts/figures/effects.ts';
import { formatCount, formatNumber, formatPercent, formatRoughly } from '../core/format.ts';
import { groupTitle, MISSING_GROUP } from '../data/grouping.ts';
import { counted, quote } from '../data/wording.ts';
import { formatInterval } from '../metrics/intervals.ts';
import { formatMetric, type Metric, type Scores } from '../metrics/metric.ts';
import { findMetric, METRICS } from '../metrics/registry.ts';
import type { Curve, Effect, Effects } from '../models/effects.ts';
import { formatProbability } from '../models/explanation-text.ts';
import type { Failures, Group } from '../models/failures.ts';
import type { Evaluation } from '../models/views.ts';
import { type CaptionedTable, type TextColumn, type TextTable, textTable } from './table.ts';

export function formatScore(metric: Metric, scores: Scores): string {
  const value = scores[metric.name] ?? null;
  return value === null ? '–' : formatMetric(metric, value);
}

export function scoreTable({ metrics, intervals, baseline }: Evaluation, except?: Metric): TextTable {
  const shown = METRICS.filter((metric) => metric !== except && typeof metrics[metric.name] === 'number');
  return textTable(shown, [
    ['Metric', ({ title }) => title],
    ['Model', (metric) => formatScore(metric, metrics)],
    ['95% interval', (metric) => formatInterval(metric, intervals) ?? '–'],
    ['Ignoring the features', (metric) => formatScore(metric, baseline)],
  ]);
}

function groupScore({ name, unit }: Metric, { metrics, intervals }: Group): string {
  const format = (value: number) => (unit === 'percent' ? (100 * value).toFixed(1) : formatRoughly(value));
  const [value, interval] = [metrics[name] ?? null, intervals[name]?.map(format)];
  if (value === null) return '–';
  return `${format(value)}${unit === 'percent' ? '%' : ''}${interval ? ` (${interval.join('–')})` : ''}`;
}

export function groupTable(evaluation: Evaluation & Failures): CaptionedTable {
  const { by = '', groups = [], numbers, decision, classes } = evaluation;
  const names = numbers
    ? ['mae', 'rmse', 'coverage']
    : ['error', ...(decision ? ['recall', 'precision'] : [])];
  const metrics = names.map(findMetric);
  const table = textTable(groups, [
    [by, groupTitle],
    ['Rows', ({ examples }) => formatCount(examples)],
    decision && ['Positive', ({ positives }) => formatCount(positives ?? 0)],
    ...metrics.map((metric): TextColumn<Group> => [metric.title, (group) => groupScore(metric, group)]),
  ]);
  const positive = decision ? ` The positive rows are ${quote(classes[decision.positive])}.` : '';
  return { table, caption: `In brackets are the 95% intervals.${positive}` };
}

/** What was looked for, and that nothing was found if so. */
export function describeSearch({ weakSpots, searched, score }: Evaluation & Failures): string {
  const { rows, columns } = searched;
  const sample = rows < score.examples ? `, in a sample of ${counted(rows, 'row')}` : '';
  const where = `the values of ${counted(columns, 'column')}${sample}`;
  return weakSpots.length
    ? `Found among ${where}. Each differs by more than chance would explain, allowing for the number of groups tried.`
    : `Among ${where}, the model does no worse on any than chance would explain. More rows can show smaller differences.`;
}

/** With the rows' own cells, if asked. */
export function worstTable(
  { worstRows, worstColumns, numbers }: Evaluation & Failures,
  withCells = false,
): CaptionedTable {
  const text = (value: string | number) => (typeof value === 'string' ? value : formatRoughly(value, 4));
  const sureness = numbers ? ['Interval'] : worstRows.at(0)?.probability === undefined ? [] : ['Probability'];
  const rows = worstRows.map(({ line, label, predicted, probability = 0, interval, cells }) => [
    ...[String(line), typeof label === 'string' ? label : formatNumber(label), text(predicted)],
    ...sureness.map(() => interval?.map(text).join(' to ') ?? formatProbability(probability)),
    ...(withCells ? cells : []),
  ]);
  const which = numbers ? 'farthest outside their intervals' : 'that the model gets most confidently wrong';
  return {
    table: { header: ['Line', 'Label', 'Predicted', ...sureness, ...(withCells ? worstColumns : [])], rows },
    caption: `The rows ${which}, by their lines in the file. Check their labels: such rows are often mislabelled.`,
  };
}

export function describeEffects(all: Effects): string {
  const { measure, averaged, rows, effects } = all;
  const subject = effectTitle(all, all.classes.length > 2 ? undefined : effects.at(0)?.classes.at(0));
  const over =
    averaged < rows ? `${formatCount(averaged)} of the ${counted(rows, 'row')}` : counted(rows, 'row');
  return [
    `${subject} over ${over}, with the column set to each value and the others left as they are.`,
    effects.some(({ axis }) => axis === 'words') ? ' A text keeps its words, and gets one more.' : '',
    measure === 'share' ? ' This model gives no probabilities.' : '',
    ' That is what the model does, not what causes the outcome, and it is least sure where few rows lie.',
  ].join('');
}

const pointText = (value: string | number) =>
  typeof value === 'string' || Number.isInteger(value) ? String(value) : formatNumber(value);

/** Each column's lowest and highest effect. */
export function effectRangeTable(all: Effects, most = Infinity): TextTable {
  const ofClass = all.classes.length > 2;
  const rows = all.effects.slice(0, most).flatMap((effect) =>
    [effect, ...effect.cycles].map((curve) => {
      const sorted = curve.points.toSorted((a, b) => a.effect - b.effect);
      const ends = [sorted[0], sorted[sorted.length - 1]];
      const levels = ends.map(({ effect }) => formatEffect(all, effect));
      const cells = ends.flatMap(({ value }, end) => [
        levels[end],
        levels[0] === levels[1] ? '–' : pointText(value),
      ]);
      return [curveTitle(effect, curve), ...(ofClass ? [effect.classes[0]] : []), ...cells];
    }),
  );
  return { header: ['Column', ...(ofClass ? ['Class'] : []), 'Lowest', 'at', 'Highest', 'at'], rows };
}

export function effectTable(all: Effects, effect: Effect, curve: Curve): TextTable {
  const missing = effect.missing && !curve.cycle ? [{ ...effect.missing, value: MISSING_GROUP }] : [];
  return {
    header: [
      curveTitle(effect, curve),
      curve.axis === 'words' ? 'Rows with it' : curve.axis === 'names' ? 'Rows' : 'Rows near it',
      ...(effect.classes.length > 1 ? effect.classes : ['Effect']),
    ],
    rows: [...curve.points, ...missing].map(({ value, share, effect, byClass = [effect] }) => [
      ...[pointText(value), formatPercent(share, 1)],
      ...byClass.map((own) => formatEffect(all, own)),
    ]),
  };
}
