import type { Guard } from '../../learners/kit/learner.ts';
import type { Trainer } from './trainer.ts';

const isGenerator = (value: unknown): value is Generator =>
  value instanceof Object && Symbol.iterator in value && 'throw' in value;

function* guardedSteps(steps: Generator, guard: Guard): Generator {
  for (;;) {
    const step = guard(() => steps.next());
    if (step.done) return step.value as unknown;
    yield step.value;
  }
}

/** A plug-in's code is reached only through its trainer, so guarding every member of that guards all of it. */
export function guardedTrainer(trainer: Trainer, guard: Guard): Trainer {
  return new Proxy(trainer, {
    get(_, key): unknown {
      const member = guard((): unknown => Reflect.get(trainer, key));
      if (typeof member !== 'function') return member;
      return (...values: unknown[]) => {
        const result = guard((): unknown => Reflect.apply(member, trainer, values));
        return isGenerator(result) ? guardedSteps(result, guard) : result;
      };
    },
  });
}
