// The setting that the form sweeps, beside the budget or in its place.
import { InputError } from '../../app/core/errors.ts';
import { findLearner } from '../../app/learners/choice.ts';
import { type Parameter, POSITIVE } from '../../app/learners/kit/parameters.ts';
import type { ComparisonConfig } from '../../app/studies/config.ts';
import type { Sweep } from '../../app/studies/sweep.ts';
import { library } from '../state/library.svelte.ts';
import { parseNumber } from '../text.ts';

export interface SweepDraft {
  /** The key of a parameter, or gamma. */
  swept: string;
  sweptValues: string;
  /** Where another setting is swept. */
  sweepsBudgetToo: boolean;
}

export const GAMMA: Parameter = {
  ...POSITIVE,
  title: 'Gamma',
  help: 'For this learner alone.',
  default: null,
  candidates: [0.01, 0.1, 1, 10, 100],
};

export function sweepFields({ sweep, budgets }: Pick<ComparisonConfig, 'sweep' | 'budgets'>): SweepDraft {
  return {
    swept: sweep?.name ?? 'budget',
    sweptValues: sweep?.values.join(', ') ?? '',
    sweepsBudgetToo: !!sweep && budgets.length > 0,
  };
}

/** By key: gamma, and all that these learners take but the budget. */
export function sweepable(learners: string[]): Map<string, Parameter> {
  const all = learners.flatMap((name) => Object.entries(findLearner(name, library.learners).parameters));
  return new Map([['gamma', GAMMA], ...all.filter(([key]) => key !== 'budget')]);
}

export const sweepsBudget = (draft: SweepDraft & { mode: string }) =>
  draft.mode === 'sweep' && (draft.swept === 'budget' || draft.sweepsBudgetToo);

export function sweepOf({
  mode,
  picked,
  swept,
  sweptValues,
}: SweepDraft & { mode: string; picked: string[] }): Sweep | null {
  if (mode !== 'sweep' || swept === 'budget') return null;
  const parameter = sweepable(picked).get(swept);
  if (!parameter) throw new InputError('No ticked learner takes this.', 'swept');
  // Where spaces or semicolons part the values, a comma within one belongs to its number.
  const typed = sweptValues.trim();
  const texts = typed.split(/[\s;]/.test(typed) ? /,?\s+|;/ : ',').filter(Boolean);
  const values = texts.map((text) =>
    parameter.kind === 'text' || parameter.words?.includes(text) ? text : (parseNumber(text) ?? NaN),
  );
  if (!values.every(parameter.accepts)) throw new InputError(`Each must be ${parameter.expects}.`, 'values');
  return { name: swept, values: [...new Set(values.length ? values : parameter.candidates)] };
}
