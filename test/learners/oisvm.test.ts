import { expect, test } from 'vitest';
import { oisvm } from '../../app/learners/oisvm.ts';
import {
  clusters,
  countErrors,
  feed,
  kernelOf,
  newTrainer,
  plainKernel,
  readPlainLibsvm,
} from '../support/examples.ts';
import { fixture } from '../support/files.ts';

test.each([2, 3])('with %i classes, the objective’s gradient vanishes after a margin error', (classes) => {
  const [kernel, C] = [kernelOf('gaussian'), 3];
  const rows = clusters({ classes });
  // One row under every label is a margin error for every output.
  const examples = [...rows, ...Array.from({ length: classes }, (_, label) => ({ ...rows[0], label }))];
  const trainer = newTrainer('oisvm', { kernel, classes, parameters: { C, budget: 20 } });
  const { vectors, last } = feed(trainer, examples).hypothesis();
  last.outputs.forEach(({ bias, segments: [{ weights }] }, c) => {
    const f = (x) => vectors.reduce((sum, z, i) => sum + weights[i] * plainKernel(kernel, x, z), 0);
    const pulls = examples.map((x) => {
      const y = x.label === (classes === 2 ? 1 : c) ? 1 : -1;
      return C * y * Math.max(0, 1 - y * (f(x) + bias));
    });
    expect(pulls.reduce((sum, pull) => sum + pull)).toBeCloseTo(0, 4);
    for (const z of vectors) {
      expect(examples.reduce((sum, x, i) => sum + pulls[i] * plainKernel(kernel, x, z), 0)).toBeCloseTo(
        f(z),
        6,
      );
    }
  });
});

test('on the checkerboard it agrees with DOGMA: 337 mistakes, 132 vectors, 89 test errors', () => {
  const { examples, classes } = readPlainLibsvm(fixture('checker.svm'));
  const kernel = kernelOf('gaussian', { gamma: 4 });
  const trainer = feed(newTrainer('oisvm', { kernel, classes }), examples);
  const held = readPlainLibsvm(fixture('checker.test.svm'), classes).examples;
  expect([trainer.mistakes, trainer.size, countErrors(kernel, trainer.hypothesis(), held)]).toEqual([
    337, 132, 89,
  ]);
});

test('its memory grows with the stream whatever the budget, and it says so', () => {
  const [short, long] = [200, 400].map((rows) =>
    feed(newTrainer('oisvm', { parameters: { budget: 10 } }), clusters({ rows })),
  );
  expect(long.size).toBe(10);
  expect(long.bytes - short.bytes).toBeGreaterThan(200 * 10 * 8);
  expect(oisvm.caution({ budget: 10 }, kernelOf('gaussian'))).toMatch(/memory grows with the stream/);
});

test.each(['gram', 'history', 'machines'])('a state whose %s belongs to another run is refused', (part) => {
  const [small, large] = [40, 80].map((rows) => feed(newTrainer('oisvm'), clusters({ rows })));
  const state = large.save();
  state.parts[part] = small.save().parts[part];
  expect(() => newTrainer('oisvm').load(state, large.hypothesis())).toThrow('damaged');
});
