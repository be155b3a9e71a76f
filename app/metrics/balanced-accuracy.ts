import { mean } from '../core/statistics.ts';
import { defineMetric } from './metric.ts';
import { ClassCounts } from './tallies/class-counts.ts';

export const balancedAccuracy = defineMetric({
  name: 'balancedAccuracy',
  title: 'Balanced accuracy',
  help: 'The mean of the classes’ accuracies, so that a rare class counts as much as a common one.',
  unit: 'percent',
  higherIsBetter: true,
  tally: ClassCounts,
  value: ({ rows, classes }) =>
    rows ? mean(classes.filter(({ actual }) => actual).map(({ hits, actual }) => hits / actual)) : null,
  baseline: (shares) => 1 / shares.filter(Boolean).length,
});
