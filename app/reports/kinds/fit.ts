import { formatCount } from '../../core/format.ts';
import { isNumeric } from '../../core/target.ts';
import { describeLearner } from '../../learners/choice.ts';
import { logistic } from '../../learners/logistic.ts';
import { ridge } from '../../learners/ridge.ts';
import { errorRate } from '../../metrics/error.ts';
import { formatInterval } from '../../metrics/intervals.ts';
import type { Metric, Scores } from '../../metrics/metric.ts';
import { metricsOf } from '../../metrics/registry.ts';
import { describeDecision } from '../../models/decision.ts';
import type { Fit } from '../../studies/experiment.ts';
import { describeSizes, sizeMetricOf } from '../../studies/fit/sizes.ts';
import { describeFinding, describeKept, describeRows } from '../../studies/fit/summary.ts';
import { splitOf, testedOn } from '../../studies/splits/describe.ts';
import { csvNameOf } from '../columns.ts';
import { formatScore } from '../model-tables.ts';
import { type TextColumn, textTable } from '../table.ts';
import type { Reporter } from './kind.ts';

const LISTED_COLUMNS = 5;

/** The model and its baselines, and the metrics that apply to it. */
function contendersOf({ fit, runs, preflight: { head } }: Fit) {
  const judgement = fit.kept?.judgement;
  if (!judgement) return { contenders: [], metrics: [] };
  return {
    contenders: [
      { title: describeLearner(runs[0].learner).title, scores: judgement.model },
      ...(judgement.logistic
        ? [{ title: (isNumeric(head) ? ridge : logistic).title, scores: judgement.logistic }]
        : []),
      { title: isNumeric(head) ? 'The mean' : 'Commonest class', scores: judgement.commonest },
    ],
    metrics: metricsOf(head.target).filter(({ name }) => judgement.model[name] !== null),
  };
}

export const fitReporter: Reporter<Fit> = {
  table(experiment) {
    const { contenders, metrics } = contendersOf(experiment);
    const { intervals, beside } = experiment.fit.kept?.judgement ?? {};
    const column = ({ title, scores }: { title: string; scores: Scores }): TextColumn<Metric> => [
      title,
      (metric) => formatScore(metric, scores),
    ];
    // A baseline that won would only repeat the model's figures.
    const rivals = contenders.slice(1).filter(({ title }) => title !== experiment.fit.kept?.candidate);
    const other = testedOn(experiment.preflight.split)?.beside;
    return textTable(metrics, [
      ['Metric', ({ title }) => title],
      ...contenders.slice(0, 1).map(column),
      intervals && ['95% interval', (metric) => formatInterval(metric, intervals) ?? '–'],
      beside && column({ title: `On ${other}`, scores: beside.metrics }),
      ...rivals.map(column),
    ]);
  },
  tableNotes(experiment) {
    const { fit, preflight } = experiment;
    const [{ decision }, { classes }] = [preflight.head, preflight];
    if (!fit.kept) return [];
    const rule = decision && describeDecision(decision, classes);
    return [
      `Measured on ${describeRows(fit.kept.judgement, experiment)}.`,
      isNumeric(preflight.head) &&
        fit.kept.judgement.on === 'validation' &&
        'The intervals were fitted to these rows, so only test rows can check their coverage.',
      splitOf(experiment).reason,
      rule && `The model predicts ${rule}.`,
      fit.kept.judgement.model[errorRate.name] === null &&
        'That was set after the fit, so the figures that depend on it are left out: evaluate the model on other rows for those.',
    ].filter((note) => typeof note === 'string');
  },
  furtherTables({ fit: { sizes = [] }, config, preflight: { head } }) {
    const metric = sizeMetricOf(head);
    const table = textTable(sizes, [
      ['Size', ({ size }) => formatCount(size)],
      ['Bytes used', ({ predictorBytes }) => formatCount(predictorBytes)],
      ['Vectors', ({ vectors }) => formatCount(vectors)],
      [metric.title, ({ metrics }) => formatScore(metric, metrics)],
      ['95% interval', ({ intervals }) => formatInterval(metric, intervals) ?? '–'],
      ['Recipe', ({ candidate }) => candidate],
    ]);
    return sizes.length ? [{ table, caption: describeSizes(sizes, config.within, head) }] : [];
  },
  resultRows(experiment) {
    const { contenders, metrics } = contendersOf(experiment);
    return [
      ['model', ...metrics.map(({ name }) => csvNameOf(name))],
      ...contenders.map(({ title, scores }) => [title, ...metrics.map(({ name }) => scores[name] ?? '')]),
    ];
  },
  curveRows: ({ fit, preflight }) => [
    ['candidate', 'fold', 'share_of_steps', isNumeric(preflight.head) ? 'rmse' : 'log_loss'],
    ...fit.trials.flatMap(({ candidate, fold, curve }) =>
      curve.losses.map((loss, at) => [candidate, fold + 1, curve.fractions[at], loss]),
    ),
  ],
  verdict(experiment) {
    const { fit } = experiment;
    const useful = fit.importance?.filter(({ isUseful }) => isUseful).slice(0, LISTED_COLUMNS) ?? [];
    const columns = useful.length
      ? `What matters most: ${useful.map(({ column }) => column).join(', ')}.`
      : null;
    return [describeFinding(experiment), describeKept(fit), columns].filter((sentence) => sentence !== null);
  },
  warnings: ({ runs }) => runs[0].warnings,
  learners: ({ runs: [{ learner }] }) => [{ learner, title: describeLearner(learner).title }],
};
