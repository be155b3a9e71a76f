// Every learner in the registry passes the checks that users run on their own.
import { describe, expect, test } from 'vitest';
import { flagOf } from '../../app/core/message.ts';
import { withSharedHeap } from '../../app/engine/engine.ts';
import { completeChoice } from '../../app/learners/choice.ts';
import { Expansion } from '../../app/learners/kit.ts';
import { LEARNERS } from '../../app/learners/registry.ts';
import { checkLearner } from '../../app/library/check-learner.ts';

const faultsOf = async (learner) => (await checkLearner(learner)).filter(({ fault }) => fault !== null);

describe.each(LEARNERS)('$name', (definition) => {
  test('says what it is, and names a bad parameter', () => {
    expect(definition.citation).toMatch(/\d{4}/);
    for (const sentence of [definition.summary, definition.guarantee]) expect(sentence).toMatch(/\.$/);
    for (const key of Object.keys(definition.parameters)) {
      expect(() => completeChoice({ name: definition.name, parameters: { [key]: -1 } })).toThrow(flagOf(key));
    }
  });

  // The checks would make dozens of whole fits, and expect a stop halfway to change nothing. test/fit covers it.
  test.skipIf(definition.name === 'fit')('passes every conformance check', async () => {
    // In one heap, as under `check-learner`: a heap for each of the checks' many models costs a fifth more.
    expect(await withSharedHeap(() => faultsOf(definition.name))).toEqual([]);
  });
});

let stored = 0;

test.each([
  ['learns nothing', () => {}, /learns easy classes/],
  [
    'keeps count outside its model',
    (f, round) => round.margin <= 0 && f.store(round, 1 + (stored++ % 7)),
    /same seed/,
  ],
  ['ignores its budget', (f, round) => f.store(round, 1), /budget is never passed/],
  [
    'counts stored zeros',
    (f, round) => round.margin <= 0 && f.store(round, 1 + round.x.values.length),
    /Sparse and dense/,
  ],
  [
    'divides by a norm of 0',
    (f, round) => round.margin <= 0 && f.store(round, 1 / round.kappa),
    /Awkward rows/,
  ],
])('the checks catch a learner that %s', async (_, update, check) => {
  const create = (_, setup) => {
    const f = new Expansion(setup, { averaged: true });
    return { f, update: (round) => update(f, round) };
  };
  const faults = await faultsOf({ name: 'faulty', parameters: { budget: { default: 200 } }, create });
  expect(faults.map(({ name }) => name)).toContainEqual(expect.stringMatching(check));
});
