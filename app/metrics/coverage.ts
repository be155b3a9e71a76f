import { defineMetric } from './metric.ts';
import { NumberErrors } from './tallies/number-errors.ts';

export const coverage = defineMetric({
  name: 'coverage',
  title: 'Coverage',
  help: 'The share of rows inside their interval. It should be near the share that was asked for.',
  target: 'number',
  unit: 'percent',
  higherIsBetter: true,
  isMean: true,
  tally: NumberErrors,
  value: (errors) => errors.meanOf(errors.covered),
  trials: ({ rows }) => rows,
});
