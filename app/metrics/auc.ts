import { defineMetric } from './metric.ts';
import { rankingNeeds, Rankings } from './tallies/rankings.ts';

export const auc = defineMetric({
  name: 'auc',
  title: 'AUC',
  help: 'The chance that a positive row is ranked above a negative one: 0.5 is guessing, and 1 is perfect.',
  unit: 'plain',
  higherIsBetter: true,
  needs: rankingNeeds,
  tally: Rankings,
  // Tied scores make one diagonal step of the ROC curve.
  value: (rankings) =>
    rankings.area(
      (from, to, all) =>
        (((to.negatives - from.negatives) / all.negatives) * (to.positives + from.positives)) /
        (2 * all.positives),
    ),
  baseline: () => 0.5,
});
