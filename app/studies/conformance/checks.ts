// What every learner must do.
import { InputError } from '../../core/errors.ts';
import { fromDense, type LabelledExample, scaledBy } from '../../core/example.ts';
import { topClass } from '../../core/prediction.ts';
import { finishSteps } from '../../core/steps.ts';
import { counted } from '../../data/wording.ts';
import { emptyCurve } from '../../metrics/curve.ts';
import type { Model } from '../../models/model.ts';
import { encodeModel } from '../../models/model-file.ts';
import { testOn } from '../../models/testing.ts';
import { examplesFor, labelled, Problem } from './problem.ts';

export interface Check {
  name: string;
  appliesTo?(problem: Problem): boolean;
  /** Throws what is wrong. */
  run(problem: Problem): void | Promise<void>;
}

/** Small enough that the checks' 150 rows reach them. */
export const LIMITS = { budget: 12, chunk: 40 };
const UNSAVED = 'Keep all that the learner remembers in f or in its parts.';

function expectThat(holds: boolean, fault: string): void {
  if (!holds) throw new Error(fault);
}

function areSame(...lists: [number[] | number[][], number[] | number[][]]): boolean {
  const [a, b] = lists.map((list) => list.flat());
  return a.length === b.length && a.every((value, i) => Object.is(value, b[i]) || value === b[i]);
}

/** Bit for bit, apart from the time taken and the points at which the curve was drawn. */
async function areSameModels(...models: [Model, Model]): Promise<boolean> {
  const [a, b] = await Promise.all(
    models.map((model) =>
      encodeModel({
        ...model,
        history: { ...model.history, trainSeconds: 0, bytes: 0, curve: emptyCurve() },
      }),
    ),
  );
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

export const CHECKS: Check[] = [
  {
    name: 'The same seed gives the same model',
    async run(problem) {
      expectThat(
        await areSameModels(problem.learn(), problem.learn()),
        'Two runs differ. Draw random numbers from setup.random, and keep nothing outside create.',
      );
    },
  },
  {
    name: 'The budget is never passed',
    appliesTo: ({ parameters }) => 'budget' in parameters,
    run(problem) {
      const run = problem.start();
      for (const x of problem.examples) {
        finishSteps(run.learn([x]));
        if (!problem.definition.isBatch || x === problem.examples.at(-1)) finishSteps(run.finish());
        const { size } = run.trainer.status();
        expectThat(size <= LIMITS.budget, `It holds ${size} vectors at a budget of ${LIMITS.budget}.`);
      }
    },
  },
  {
    name: 'Predicting changes nothing',
    run(problem) {
      const run = problem.start();
      for (const x of problem.examples) {
        run.trainer.peek?.(fromDense([9, 0, 0, 0, 0, 0, 0, 1]));
        finishSteps(run.learn([x]));
      }
      const [probed, plain] = [problem.learn([], run), problem.learn()];
      expectThat(
        areSame(problem.scores(probed), problem.scores(plain)),
        'Predictions between the rounds changed the model.',
      );
    },
  },
  {
    name: 'Sparse and dense forms agree',
    run(problem) {
      const spelledOut = problem.examples.map((x) => {
        const values = new Float64Array(5);
        x.indices.forEach((index, i) => (values[index] = x.values[i]));
        return { ...x, indices: Int32Array.of(0, 1, 2, 3, 4), values };
      });
      const farApart = problem.examples.map((x) => ({
        ...x,
        indices: x.indices.map((index) => index * 500_000_000),
      }));
      const plain = problem.learn();
      // An embedding may draw its numbers by the features' indices.
      for (const form of plain.predictor.hypothesis.embedding ? [spelledOut] : [spelledOut, farApart]) {
        expectThat(
          areSame(problem.scores(problem.learn(form), form), problem.scores(plain)),
          'The scores depend on how zeros and indices are written.',
        );
      }
    },
  },
  {
    name: 'Awkward rows give finite scores or a clear error',
    run(problem) {
      const { examples, classes } = problem;
      const ordinary = {
        duplicates: examples.map((_, i) => examples[i % 4]),
        'some rows of zeros': examples.map((x, i) => (i % 3 ? x : labelled([], x.label))),
        'rows of zeros': examples.map((x) => labelled([], x.label)),
        'contradicting labels': examples.map((_, i) => ({ ...examples[i % 5], label: i % (classes || 3) })),
      };
      const expectFinite = (rows: LabelledExample[], what: string) =>
        expectThat(
          problem.scores(problem.learn(rows), rows).flat().every(Number.isFinite),
          `Its scores are not finite after ${what}.`,
        );
      for (const [what, rows] of Object.entries(ordinary)) expectFinite(rows, what);
      // On many huge rows an SVM's solver would spend seconds before it gives up with a warning.
      const some = problem.definition.family === 'svm' ? examples.slice(0, 6) : examples;
      for (const factor of [1e150, 1e-150]) {
        for (const gap of [1, 7]) {
          const rows = some.map((x, i) => (i % gap ? x : scaledBy(x, factor)));
          try {
            expectFinite(rows, 'extreme values');
          } catch (error) {
            if (!(error instanceof InputError && /too large|too small/.test(error.message))) throw error;
          }
        }
      }
    },
  },
  {
    name: 'A reloaded model scores bit for bit the same, and goes on as an unbroken run',
    async run(problem) {
      const unbroken = problem.learn();
      for (const stop of [1, 63]) {
        const run = problem.start();
        const saved = problem.learn(problem.examples.slice(0, stop), run);
        const loaded = await problem.reopen(saved);
        expectThat(
          areSame(problem.scores(loaded.model), problem.scores(saved)),
          'The reloaded model scores differently.',
        );
        for (const going of [loaded.run, run]) {
          const whole = problem.learn(problem.examples.slice(stop), going);
          expectThat(
            await areSameModels(whole, unbroken),
            `Saved after ${counted(stop, 'example')}, it ends in another model. ${UNSAVED}`,
          );
        }
      }
    },
  },
  {
    name: 'A new class leaves the old predictions as they were, and is then learned',
    appliesTo: ({ classes }) => classes > 0,
    async run(problem) {
      const { classes, examples } = problem;
      const run = problem.start();
      const named = (model: Model) =>
        problem.scores(model).map((scores) => topClass(scores.slice(0, classes)));
      const before = named(problem.learn(examples, run));
      problem.addClass(run);
      expectThat(
        areSame(named(problem.learn([], run)), before),
        'Adding a class changed the order of the old ones.',
      );
      const newcomer = labelled([1, 1, 1, 1, 1, 2], classes);
      const model = problem.learn(
        examples.flatMap((x) => [x, newcomer]),
        (await problem.reopen(run.toModel())).run,
      );
      expectThat(
        problem.scores(model, [newcomer], model.predictor.hypothesis.last)[0][classes] !== 0,
        'The new class never gets a score.',
      );
    },
  },
];

export function checkParameters({ definition }: Problem): void {
  for (const [key, parameter] of Object.entries(definition.parameters)) {
    for (const value of [parameter.default, ...(parameter.candidates ?? [])]) {
      expectThat(
        value === null || parameter.accepts(value),
        `The parameter ${key} refuses its own value ${value}.`,
      );
    }
  }
}

export function checkLearns(problem: Problem): void {
  const examples = examplesFor(problem.classes, { rows: 1500, noise: 0.25, features: 8 });
  const test = examples.splice(0, 200);
  const { errors, metrics } = finishSteps(testOn(problem.learn(examples).predictor, [test])).score;
  if (problem.classes)
    expectThat(errors < test.length / 10, `It gets ${errors} of ${test.length} easy rows wrong.`);
  else expectThat((metrics.r2 ?? 0) > 0.5, `On an easy curve its R² is only ${metrics.r2?.toFixed(2)}.`);
}
