// From the learners that the user picked to the rows of the results table.
import { InputError } from '../core/errors.ts';
import { checkKernel, completeChoice, definitionOf, type LearnerChoice } from '../learners/choice.ts';
import type { Registry } from '../learners/kit/learner.ts';
import type { ComparisonConfig, SharedConfig } from './config.ts';

/** Each learner, at each budget of a sweep. Parameters stay as they were given. */
export function variantsOf(
  { learners, budgets }: Pick<ComparisonConfig, 'learners' | 'budgets'>,
  registry: Registry,
): LearnerChoice[] {
  const takesBudget = (choice: LearnerChoice) => 'budget' in definitionOf(choice, registry).parameters;
  if (budgets.length && !learners.some(takesBudget)) {
    throw new InputError('A sweep over budgets needs a learner that takes a budget.', 'budgets');
  }
  return learners.flatMap((choice) =>
    budgets.length && takesBudget(choice)
      ? budgets.map((budget) => ({ ...choice, parameters: { ...choice.parameters, budget } }))
      : [choice],
  );
}

/** What the user should know of these learners before a run. It throws for parameters that cannot run. */
export function learnerCautions(
  choices: LearnerChoice[],
  kernel: SharedConfig['kernel'],
  registry: Registry,
): string[] {
  const cautions = choices.flatMap((choice) => {
    const definition = definitionOf(choice, registry);
    checkKernel(definition, kernel);
    return definition.caution?.(completeChoice(choice, registry).parameters, kernel) ?? [];
  });
  return [...new Set(cautions)];
}
