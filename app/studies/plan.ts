// From an experiment's settings to the runs that it needs.
import { InputError } from '../core/errors.ts';
import { completeChoice, findLearner, type LearnerChoice } from '../learners/choice.ts';
import type { Config } from './config.ts';

type Settings = Pick<Config, 'learners' | 'budgets' | 'kernel'>;

/** The rows of the results table: each learner, at each budget of a sweep. Parameters stay as they were given. */
export function variantsOf({ learners, budgets }: Settings): LearnerChoice[] {
  const takesBudget = ({ name }: LearnerChoice) => 'budget' in findLearner(name).parameters;
  if (budgets.length && !learners.some(takesBudget)) {
    throw new InputError('A sweep over budgets needs a learner that takes a budget.', 'budgets');
  }
  return learners.flatMap((choice) =>
    budgets.length && takesBudget(choice)
      ? budgets.map((budget) => ({ ...choice, parameters: { ...choice.parameters, budget } }))
      : [choice],
  );
}

/** What the user should know before the run. It throws for settings that cannot run. */
export function cautionsOf(settings: Settings): string[] {
  const cautions = variantsOf(settings)
    .map(completeChoice)
    .flatMap(({ name, parameters }) => findLearner(name).caution?.(parameters, settings.kernel) ?? []);
  return [...new Set(cautions)];
}

/** Every learner's first repeat comes before any second one, so that the charts fill evenly. */
export function runsOf(config: Config): { variant: number; repeat: number; learner: LearnerChoice }[] {
  const variants = variantsOf(config).map(completeChoice);
  return Array.from({ length: config.repeats }, (_, repeat) =>
    variants.map((learner, variant) => ({ variant, repeat, learner })),
  )
    .flat()
    .filter(({ repeat, learner }) => repeat === 0 || !findLearner(learner.name).ignoresOrder);
}
