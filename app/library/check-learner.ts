import { findLearner } from '../learners/choice.ts';
import type { LearnerDefinition } from '../learners/kit/learner.ts';
import { learnersOfPlugin, type Plugin } from '../learners/plugin.ts';
import { type CheckResult, runConformanceChecks } from '../studies/conformance/run.ts';
import { OWN_PROGRAM } from './model-options.ts';

/** Runs the conformance checks on a built-in learner by its name, or on your own. */
export async function checkLearner(learner: string | LearnerDefinition | Plugin): Promise<CheckResult[]> {
  return runConformanceChecks(
    typeof learner === 'string' ? findLearner(learner) : learnersOfPlugin(learner, OWN_PROGRAM)[0],
  );
}
