// Logistic or ridge regression, as a fitted model that has a linear term and no vectors.
import type { LabelledExample } from '../../core/example.ts';
import { relay } from '../../core/steps.ts';
import { LearnedSpace } from '../../engine/learned-space.ts';
import type { FittedBasis } from '../../learners/fit/basis.ts';
import type { DescentStep, TrainingSet } from '../../learners/fit/descent.ts';
import { logLossFor, solveLinear } from '../../learners/logistic.ts';
import { SQUARED_LOSS } from '../../learners/ridge.ts';
import { countLabelsOf, listOf } from '../splits/splitter.ts';

/** The sample without its surplus of rare rows, for a learner that cannot weigh them. Each class keeps one. */
export function inTrueShares({ sample, weights }: TrainingSet): readonly LabelledExample[] {
  if (!weights) return sample;
  const left = countLabelsOf(listOf(sample)).map((count, c) => count * weights[c]);
  return sample.filter(({ label }) => left[label]-- > 0);
}

export function* linearBasis(
  set: TrainingSet,
): Generator<DescentStep, FittedBasis & Required<Pick<FittedBasis, 'linear'>>> {
  const { classes } = set;
  // With two classes it keeps every rare row, since its calibration's bias takes the favour back.
  const rows = classes === 2 ? set.sample : inTrueShares(set);
  const solving = solveLinear(rows, classes, 1, classes ? logLossFor : () => SQUARED_LOSS);
  const { weights: linear, biases } = yield* relay(solving, (fraction) => ({ fraction }));
  const outputs = biases.map((bias) => Float64Array.of(bias));
  return { space: new LearnedSpace([]), judged: [], centres: [], outputs, linear };
}
