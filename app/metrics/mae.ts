import { defineMetric } from './metric.ts';
import { NumberErrors } from './tallies/number-errors.ts';

export const mae = defineMetric({
  name: 'mae',
  title: 'MAE',
  help: 'The mean absolute error: how far a prediction is off on average, in the label’s unit.',
  target: 'number',
  unit: 'label',
  higherIsBetter: false,
  isMean: true,
  tally: NumberErrors,
  value: (errors) => errors.meanOf(errors.absolute),
  ofMean: (errors) => errors.meanOf(errors.absoluteShift),
});
