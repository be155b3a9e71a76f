import { sum } from '../core/statistics.ts';
import { defineMetric, type Task } from './metric.ts';
import { ProbabilityLosses } from './tallies/probability-losses.ts';

/** Two classes have the same error, which by custom is counted once. */
const scaleOf = ({ classes }: Task) => (classes === 2 ? 0.5 : 1);

export const brier = defineMetric({
  name: 'brier',
  title: 'Brier score',
  help: 'The mean squared error of the probabilities.',
  unit: 'plain',
  higherIsBetter: false,
  isMean: true,
  needs: () => 'probabilities',
  tally: ProbabilityLosses,
  value: ({ squared, rows }, task) => (rows ? (scaleOf(task) * squared) / rows : null),
  baseline: (shares, _, task) => scaleOf(task) * (1 - sum(shares.map((share) => share ** 2))),
});
