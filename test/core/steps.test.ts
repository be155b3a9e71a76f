import { expect, test } from 'vitest';
import { abandon, finishSteps, paced, relay } from '../../app/core/steps.ts';

const WRAPPERS = { paced, relay: (task) => relay(task, (progress) => progress) };

test.each(Object.keys(WRAPPERS))('%s takes a plain iterator, and passes on an early end', (name) => {
  const wrap = WRAPPERS[name];
  expect(finishSteps(wrap({ next: () => ({ done: true, value: 7 }) }))).toBe(7);

  let isReleased = false;
  function* task() {
    try {
      yield 0;
    } finally {
      isReleased = true;
    }
  }
  const steps = wrap(task());
  steps.next();
  abandon(steps);
  expect(isReleased).toBe(true);
});
