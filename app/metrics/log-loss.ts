import { sum } from '../core/statistics.ts';
import { defineMetric } from './metric.ts';
import { ProbabilityLosses } from './tallies/probability-losses.ts';

export const logLoss = defineMetric({
  name: 'logLoss',
  title: 'Log loss',
  help: 'The mean of −ln of the probability given to the true class. It punishes confident errors.',
  unit: 'plain',
  higherIsBetter: false,
  isMean: true,
  needs: () => 'probabilities',
  tally: ProbabilityLosses,
  value: ({ logarithmic, rows }) => (rows ? logarithmic / rows : null),
  baseline: (shares) => -sum(shares.map((share) => share && share * Math.log(share))),
});
