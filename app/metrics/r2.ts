import { defineMetric } from './metric.ts';
import { NumberErrors } from './tallies/number-errors.ts';

export const r2 = defineMetric({
  name: 'r2',
  title: 'R²',
  help: 'The share of the label’s variance that is explained: 0 is no better than the mean, and 1 is perfect.',
  target: 'number',
  unit: 'plain',
  higherIsBetter: true,
  tally: NumberErrors,
  value: (errors) => errors.explained(errors.squared),
  ofMean: (errors) => errors.explained(errors.squaredShift),
});
