import { sum } from '../core/statistics.ts';
import { defineMetric } from './metric.ts';
import { ClassCounts } from './tallies/class-counts.ts';

export const kappa = defineMetric({
  name: 'kappa',
  title: 'Kappa',
  help: 'How far the accuracy is above that of guessing: 0 is no better, and 1 is perfect (Cohen 1960).',
  unit: 'plain',
  higherIsBetter: true,
  tally: ClassCounts,
  value({ rows, classes }) {
    const observed = sum(classes.map(({ hits }) => hits)) / rows;
    const expected = sum(classes.map(({ actual, named }) => actual * named)) / rows ** 2;
    return expected < 1 ? (observed - expected) / (1 - expected) : null;
  },
  baseline: () => 0,
});
