// The lines and keys that several commands report alike.
import { formatBytes, formatCount, formatPercent, formatSeconds } from '../../app/core/format.ts';
import { isNumeric } from '../../app/core/target.ts';
import { counted } from '../../app/data/wording.ts';
import { errorRate } from '../../app/metrics/error.ts';
import { formatInterval, type Intervals } from '../../app/metrics/intervals.ts';
import { formatMetric, inSentence, type Metric, type Scores } from '../../app/metrics/metric.ts';
import { METRICS } from '../../app/metrics/registry.ts';
import { type Decision, describeDecision, thresholdOf } from '../../app/models/decision.ts';
import type { Head } from '../../app/models/head.ts';
import type { TestScore } from '../../app/models/history.ts';
import type { Comparison, Fit, Run } from '../../app/studies/experiment.ts';
import { splitOf } from '../../app/studies/splits/describe.ts';

export function withInterval(text: string, metric: Metric, intervals: Intervals | undefined): string {
  const interval = formatInterval(metric, intervals);
  return interval ? `${text}, 95% interval ${interval}` : text;
}

/** A line for each metric that has a value, but for the error, which is told as a count. */
export function metricLines(scores: Scores, prefix: string, intervals?: Intervals): string[][] {
  return METRICS.flatMap((metric) => {
    const value = scores[metric.name] ?? null;
    if (metric === errorRate || value === null) return [];
    const interval = formatInterval(metric, intervals);
    const figure = formatMetric(metric, value) + (interval ? ` (${interval})` : '');
    return [[`${prefix} ${inSentence(metric)}`, figure]];
  });
}

export function decisionLines(decision: Decision | null, classes: string[]): string[][] {
  if (!decision) return [];
  const rule = describeDecision(decision, classes);
  return [rule ? ['Predicts', rule] : ['Positive class', classes[decision.positive]]];
}

export const countAndShare = (count: number, of: number) =>
  `${formatCount(count)} of ${formatCount(of)} (${formatPercent(count / of)})`;

/** Says how numbers were taken, since ratings and counts could be either. */
export function labelLine(label: string | null, classes: readonly string[]): string[] {
  const areNumbers = classes.length > 2 && classes.every((name) => Number.isFinite(Number(name)));
  const how = areNumbers ? `, as ${classes.length} classes (--target number takes it as a number)` : '';
  return ['Label', (label ?? 'at the start of each line') + (classes.length ? how : ', as a number')];
}

/** For JSON. A number's errors are not counted. */
export function testKeys(test: TestScore | null, head: Head) {
  if (!test || !isNumeric(head)) return test;
  const { examples, metrics, intervals, beside } = test;
  return { examples, metrics, intervals, beside };
}

export const targetKeys = (head: Head) => ({
  target: head.target,
  ...(head.target === 'number' && { interval: head.interval }),
});

export const modelLines = ({ size, bytes, predictorBytes, trainSeconds, test }: Run) => [
  [
    'Size',
    `${counted(size, 'vector')}, ${formatBytes(bytes)}${predictorBytes ? `, or ${counted(predictorBytes, 'byte')} to predict alone` : ''}`,
  ],
  ['Training time', formatSeconds(trainSeconds)],
  ...(test && errorRate.name in test.metrics
    ? [['Test errors', withInterval(countAndShare(test.errors, test.examples), errorRate, test.intervals)]]
    : []),
];

/** The keys that describe a decision in a command's JSON. */
export function decisionKeys(decision: Decision | null, classes: string[]) {
  return {
    positive: decision && classes[decision.positive],
    threshold: thresholdOf(decision),
    missCost: decision?.missCost ?? null,
  };
}

/** The keys that `fit` and `train` share. */
export function modelKeys(experiment: Comparison | Fit) {
  const { label, classes, head } = experiment.preflight;
  const [{ learner, examples, size, bytes, predictorBytes, trainSeconds }] = experiment.runs;
  return {
    ...{ learner: learner.name, label, classes },
    ...targetKeys(head),
    ...decisionKeys(head.decision, classes),
    ...{ examples, supportSize: size, bytes, predictorBytes, trainSeconds },
    split: splitOf(experiment),
  };
}
