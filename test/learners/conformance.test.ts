// What every learner in the registry must do, with every kernel.
import { deepStrictEqual } from 'node:assert';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../app/core/errors.ts';
import { flagOf } from '../../app/core/message.ts';
import { Random } from '../../app/core/random.ts';
import { Engine } from '../../app/engine/engine.ts';
import { KERNEL_TYPES } from '../../app/engine/kernel.ts';
import { completeChoice } from '../../app/learners/choice.ts';
import { reveal } from '../../app/learners/kit/margins.ts';
import { LEARNERS } from '../../app/learners/registry.ts';
import { decodeModel, encodeModel } from '../../app/models/model-file.ts';
import { ProgressiveRun } from '../../app/studies/progressive.ts';
import {
  clusters,
  countErrors,
  encodingFor,
  feed,
  kernelOf,
  labelled,
  predictions,
  UNLIMITED,
} from '../support/examples.ts';

/** Small enough that 150 rows reach them. */
const LIMITS = { budget: 12, chunk: 40 };

const scaled = (examples, factor) =>
  examples.map((x) => ({ ...x, values: x.values.map((value) => value * factor) }));
const withoutTime = (model) => ({ ...model, trainSeconds: 0 });
const reload = async (model) => decodeModel(await encodeModel(model), 'model');

function learn(run, examples) {
  Array.from(run.learn(examples));
  Array.from(run.finish());
  return run.toModel([]);
}

describe.each(LEARNERS)('$name', (definition) => {
  const parameters = Object.fromEntries(
    Object.entries(LIMITS).filter(([key]) => key in definition.parameters),
  );
  const learner = completeChoice({ name: definition.name, parameters });

  test('says what it is, and names a bad parameter', () => {
    expect(definition.citation).toMatch(/\d{4}/);
    for (const sentence of [definition.summary, definition.guarantee]) expect(sentence).toMatch(/\.$/);
    for (const [key, parameter] of Object.entries(definition.parameters)) {
      for (const value of parameter.candidates ?? []) expect(parameter.accepts(value)).toBe(true);
      expect(() => completeChoice({ name: definition.name, parameters: { [key]: -1 } })).toThrow(flagOf(key));
    }
  });

  test.each([2, 4])('learns %i easy classes', (classes) => {
    const examples = clusters({ rows: 1500, classes, noise: 0.25, features: 8 });
    const recipe = {
      learner: completeChoice({ name: definition.name, parameters: {} }),
      kernel: kernelOf('gaussian'),
      seed: 1,
    };
    const { hypothesis } = learn(
      new ProgressiveRun(recipe, encodingFor(classes), UNLIMITED),
      examples.slice(200),
    );
    expect(countErrors(recipe.kernel, hypothesis, examples.slice(0, 200))).toBeLessThan(20);
  });

  describe.each(KERNEL_TYPES.flatMap((type) => [2, 3].map((classes) => ({ type, classes }))))(
    '$type, $classes classes',
    ({ type, classes }) => {
      const kernel = kernelOf(type);
      const examples = clusters({ classes });
      const start = (count = classes) =>
        new ProgressiveRun({ learner, kernel, seed: 7 }, encodingFor(count), UNLIMITED);
      const scoresOf = ({ hypothesis }, probes = examples) =>
        predictions(kernel, hypothesis, probes).flatMap(({ scores }) => [...scores]);

      test('the same seed gives the same model', () => {
        deepStrictEqual(withoutTime(learn(start(), examples)), withoutTime(learn(start(), examples)));
      });

      if (parameters.budget) {
        test('the budget is never passed', () => {
          const run = start();
          const sizes = examples.map((x) => feed(run, [x]).trainer.size);
          expect(Math.max(...sizes)).toBeLessThanOrEqual(parameters.budget);
        });
      }

      // A learner that solves in chunks hands over plain data, and never predicts itself.
      if (definition.family !== 'svm')
        test('predicting changes nothing', () => {
          const [plain, probed] = [false, true].map((probes) => {
            const own = definition.create(learner.parameters, {
              engine: new Engine(),
              kernel,
              classes,
              random: new Random(1),
            });
            for (const x of examples) {
              if (probes) own.f.evaluate(labelled([9, 0, 0, 0, 0, 0, 0, 1], 0));
              const round = own.f.evaluate(x);
              if ('update' in own) own.update(reveal(round, x.label));
              else own.reward(round, 0, x.label === 0);
              own.f.endRound();
            }
            return own.f.hypothesis();
          });
          deepStrictEqual(probed, plain);
        });

      test('sparse and dense forms agree', () => {
        const spelledOut = examples.map((x) => {
          const values = new Float64Array(5);
          x.indices.forEach((index, i) => (values[index] = x.values[i]));
          return { ...x, indices: Int32Array.of(0, 1, 2, 3, 4), values };
        });
        const farApart = examples.map((x) => ({
          ...x,
          indices: x.indices.map((index) => index * 500_000_000),
        }));
        const expected = scoresOf(learn(start(), examples));
        for (const form of [spelledOut, farApart])
          expect(scoresOf(learn(start(), form), form)).toEqual(expected);
      });

      test('awkward rows give finite scores or a clear error', () => {
        const ordinary = {
          duplicates: examples.map((_, i) => examples[i % 4]),
          zeros: examples.map((x, i) => (i % 3 ? x : labelled([], x.label))),
          'only zeros': examples.map((x) => labelled([], x.label)),
          contradictions: examples.map((_, i) => ({ ...examples[i % 5], label: i % classes })),
        };
        const extreme = [1e150, 1e-150].flatMap((factor) => [
          scaled(examples, factor),
          examples.map((x, i) => (i % 7 ? x : scaled([x], factor)[0])),
        ]);
        for (const rows of [...Object.values(ordinary), ...extreme]) {
          try {
            expect(scoresOf(learn(start(), rows), rows).every(Number.isFinite)).toBe(true);
          } catch (error) {
            if (!(error instanceof InputError && extreme.includes(rows))) throw error;
            expect(error.message).toMatch(/too large|too small/);
          }
        }
      });

      test('a reloaded model scores bit for bit the same, and goes on as an unbroken run', async () => {
        const unbroken = withoutTime(learn(start(), examples));
        for (const stop of [1, 63]) {
          const run = start();
          const saved = learn(run, examples.slice(0, stop));
          const loaded = await reload(saved);
          expect(scoresOf(loaded)).toEqual(scoresOf(saved));
          for (const going of [ProgressiveRun.resume(loaded, UNLIMITED), run]) {
            const { hypothesis, state, mistakes } = learn(going, examples.slice(stop));
            deepStrictEqual({ ...unbroken, hypothesis, state, mistakes }, unbroken);
          }
        }
      });

      test('a new class leaves the old predictions as they were, and is then learned', async () => {
        const run = start();
        const labelsOf = ({ hypothesis }) =>
          predictions(kernel, hypothesis, examples).map(({ scores }) => scores.subarray(0, classes));
        const orderOf = (model) => labelsOf(model).map((scores) => scores.indexOf(Math.max(...scores)));
        const before = orderOf(learn(run, examples));
        run.adopt(encodingFor(classes + 1));
        expect(orderOf(learn(run, []))).toEqual(before);

        const newcomer = labelled([0, 0, 0, 0, 0, 2], classes);
        const more = examples.flatMap((x) => [x, newcomer]);
        const { hypothesis } = learn(ProgressiveRun.resume(await reload(run.toModel([])), UNLIMITED), more);
        expect(predictions(kernel, hypothesis, [newcomer], hypothesis.last)[0].scores[classes]).not.toBe(0);
      });
    },
  );
});
