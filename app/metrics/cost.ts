import { defineMetric } from './metric.ts';
import { ClassCounts } from './tallies/class-counts.ts';

export const cost = defineMetric({
  name: 'cost',
  title: 'Cost',
  help: 'The false alarms, plus the missed positives times the cost of a miss.',
  unit: 'count',
  higherIsBetter: false,
  needs: () => 'missCost',
  tally: ClassCounts,
  value(counts, { positive, missCost }) {
    const { actual, named, hits } = counts.of(positive ?? 0);
    return named - hits + (missCost ?? 1) * (actual - hits);
  },
  // The cheaper of flagging nobody and flagging everybody.
  baseline(shares, rows, { positive, missCost }) {
    const share = shares[positive ?? 0];
    return rows * Math.min((missCost ?? 1) * share, 1 - share);
  },
});
