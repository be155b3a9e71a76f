// Metrics of a stream, which held-out rows do not have. They are shown beside the others, and rank nothing.
import { defineMetric, type Metric } from './metric.ts';
import { HingeLosses } from './tallies/hinge-losses.ts';
import { Repeats } from './tallies/repeats.ts';

export const cumulativeLoss = defineMetric({
  name: 'cumulativeLoss',
  title: 'Cumulative loss',
  help: 'The sum of the hinge losses, max(0, 1 − margin).',
  unit: 'count',
  higherIsBetter: false,
  tally: HingeLosses,
  value: ({ total }) => total,
});

export const repeatMistakes = defineMetric({
  name: 'repeatMistakes',
  title: 'Repeating the last label',
  help: 'The mistakes of always naming the latest label that has arrived.',
  unit: 'count',
  higherIsBetter: false,
  tally: Repeats,
  value: ({ repeatMistakes }) => repeatMistakes,
});

export const temporalKappa = defineMetric({
  name: 'temporalKappa',
  title: 'Temporal kappa',
  help: 'How far the accuracy is above that of repeating the last label: 0 is no better, and 1 is perfect (Žliobaitė and others 2015).',
  unit: 'plain',
  higherIsBetter: true,
  tally: Repeats,
  value: ({ learnerMistakes, repeatMistakes }) =>
    repeatMistakes ? 1 - learnerMistakes / repeatMistakes : null,
});

export function streamMetrics(isInOrder: boolean): Metric[] {
  return isInOrder ? [cumulativeLoss, repeatMistakes, temporalKappa] : [cumulativeLoss];
}
