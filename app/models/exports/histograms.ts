// The χ² kernel compares histograms. Budgetron refuses a row with a feature below 0 after its steps, and so does each export.
import type { Lowering } from './lowering.ts';

export const refusesNegatives = ({ basis }: Lowering) =>
  basis.op === 'kernel' && basis.kernel.type === 'chi2';

/** Completes "Column x …". */
export const IS_NEGATIVE = 'is negative as the χ² kernel sees it, and that kernel compares histograms.';

export const describeNegatives = (lowering: Lowering, outcome: string) =>
  refusesNegatives(lowering) ? [`Where a feature is negative as the χ² kernel sees it, ${outcome}.`] : [];

/**
 * The least feature to accept where a cell may be off by that share of its size. The lowest value of training scales to
 * 0, and must not be refused for having been rounded down.
 */
export function leastFeature({ steps }: Lowering, precision: number): number {
  if (!steps.length) return 0;
  const shifts = steps.flatMap((step) =>
    step.op === 'scale' ? step.offsets.map((offset, i) => Math.abs(offset * step.factors[i])) : [],
  );
  return -precision * shifts.reduce((most, shift) => Math.max(most, shift), 1);
}
