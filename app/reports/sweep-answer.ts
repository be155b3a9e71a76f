// The answer of a sweep, in the same words for the window, the terminal and the report.
import { formatBytes, formatCount } from '../core/format.ts';
import { formatMetric, inSentence } from '../metrics/metric.ts';
import { type Measure, measureOf } from '../studies/measure.ts';
import { smallestWithin, summariseRuns, type VariantResult } from '../studies/comparison.ts';
import type { Comparison } from '../studies/experiment.ts';

const REPORTED_POINTS = [0.5, 1, 2];

export function describeResult(
  { score, supportSize, bytes, counted }: VariantResult,
  { metric }: Measure,
): string {
  if (!score || !supportSize || !bytes) return '';
  const figures = `${formatMetric(metric, score.mean)} ${inSentence(metric)} with ${formatCount(supportSize.mean)} vectors, in ${formatBytes(bytes.mean)}`;
  return counted.length > 1 ? `${figures}, as the mean of ${counted.length} runs` : figures;
}

/** None unless budgets were swept. */
export function sweepAnswers(experiment: Comparison, margins = REPORTED_POINTS): string[] {
  if (!experiment.config.budgets.length) return [];
  const [results, measure] = [summariseRuns(experiment), measureOf(experiment.config)];
  return margins.flatMap((points) => {
    const smallest = smallestWithin(results, measure, points);
    if (!smallest) return [];
    const margin =
      measure.metric.unit === 'label' ? `${points}%` : `${points} ${points === 1 ? 'point' : 'points'}`;
    return `The smallest within ${margin} of the best ${inSentence(measure.metric)}: ${smallest.title}, ${describeResult(smallest, measure)}.`;
  });
}
