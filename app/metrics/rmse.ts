import { defineMetric } from './metric.ts';
import { NumberErrors } from './tallies/number-errors.ts';

const rootOf = (mean: number | null) => mean && Math.sqrt(Math.max(0, mean));

export const rmse = defineMetric({
  name: 'rmse',
  title: 'RMSE',
  help: 'The root of the mean squared error, in the label’s unit. Large errors count most.',
  target: 'number',
  unit: 'label',
  higherIsBetter: false,
  isMean: true,
  power: 2,
  tally: NumberErrors,
  value: (errors) => rootOf(errors.meanOf(errors.squared)),
  ofMean: (errors) => rootOf(errors.meanOf(errors.squaredShift)),
});
