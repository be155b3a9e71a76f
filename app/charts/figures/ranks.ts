import { InputError } from '../../core/errors.ts';
import { counted } from '../../data/wording.ts';
import { type BenchmarkSummary, summariseBenchmark } from '../../studies/benchmark.ts';
import { measureInSentence, measureOf } from '../../studies/measure.ts';
import type { Benchmark } from '../../studies/experiment.ts';
import { comparisonOf } from '../../studies/kinds/benchmark.ts';
import type { Axis, Figure } from '../figure.ts';

const RANK_AXIS: Axis = { title: 'Average rank', unit: 'plain' };

/** The critical-difference diagram. */
export function rankFigure(
  benchmark: Benchmark,
  { ranked, ranking }: BenchmarkSummary = summariseBenchmark(benchmark),
): Figure {
  if (!ranking) throw new InputError('There is no ranking to draw.');
  const basis = `By ${measureInSentence(measureOf(comparisonOf(benchmark.config)))} on ${counted(ranked, 'data set')}`;
  return {
    title: 'Average ranks',
    subtitle: `${basis}. A bar joins learners that Nemenyi’s test at 0.05 does not tell apart.`,
    x: RANK_AXIS,
    y: RANK_AXIS,
    series: ranking.averageRanks.map((rank, i) => ({
      label: benchmark.titles[i],
      style: null,
      kind: 'points',
      x: [rank],
      y: [0],
    })),
    criticalDifference: ranking.criticalDifference,
  };
}
