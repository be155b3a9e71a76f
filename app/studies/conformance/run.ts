// Runs the conformance checks. The built-in learners are tested by this, and `check-learner` runs it on a user's own.
import { toFailure } from '../../core/errors.ts';
import { TARGETS } from '../../core/target.ts';
import { KERNEL_TYPES } from '../../engine/kernel.ts';
import { predicts } from '../../learners/choice.ts';
import type { LearnerDefinition } from '../../learners/kit/learner.ts';
import { type Check, checkLearns, checkParameters, CHECKS, LIMITS } from './checks.ts';
import { Problem } from './problem.ts';

export interface CheckResult {
  name: string;
  /** Null if it holds. */
  fault: string | null;
}

/** Runs each check with every kernel that the learner takes, on two classes, on three and on a number, up to its first fault. */
export async function runConformanceChecks(definition: LearnerDefinition): Promise<CheckResult[]> {
  const limits = Object.fromEntries(Object.entries(LIMITS).filter(([key]) => key in definition.parameters));
  const [takesClasses, takesNumber] = TARGETS.map((target) => predicts(definition, target));
  const counts = [...(takesClasses ? [2, 3] : []), ...(takesNumber ? [0] : [])];
  // The problems have negative features, which are no histograms.
  const kernels = (definition.kernels ?? KERNEL_TYPES).filter((type) => type !== 'chi2');
  const problems = kernels.flatMap((type) =>
    counts.map((classes) => new Problem(definition, limits, type, classes)),
  );
  const easy = (...some: number[]) => some.map((classes) => new Problem(definition, {}, 'gaussian', classes));
  const plan: [Check, Problem[]][] = [
    [{ name: 'Its parameters accept their own values', run: checkParameters }, easy(2)],
    [{ name: 'It learns easy classes with its defaults', run: checkLearns }, takesClasses ? easy(2, 4) : []],
    [{ name: 'It learns an easy number with its defaults', run: checkLearns }, takesNumber ? easy(0) : []],
    ...CHECKS.map((check): [Check, Problem[]] => [check, problems]),
  ];
  const results: CheckResult[] = [];
  for (const [check, all] of plan) {
    const own = all.filter((problem) => check.appliesTo?.(problem) ?? true);
    if (own.length) results.push({ name: check.name, fault: await firstFault(check, own) });
  }
  return results;
}

async function firstFault(check: Check, problems: Problem[]): Promise<string | null> {
  for (const problem of problems) {
    try {
      await check.run(problem);
    } catch (error) {
      return `${toFailure(error).message} (${problem.kernel.type} kernel, ${problem.classes ? `${problem.classes} classes` : 'a number'})`;
    }
  }
  return null;
}
