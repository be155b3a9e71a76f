// Experiments from real learners, put together without a workspace.
import { findSample } from '../../app/data/samples.ts';
import { ruleOf } from '../../app/core/hypothesis.ts';
import { Random } from '../../app/core/random.ts';
import { DEFAULT_CONFIG } from '../../app/studies/config.ts';
import { emptyCurve, extendCurve, nextMark } from '../../app/studies/curve.ts';
import { studyFold } from '../../app/studies/incremental/study.ts';
import { runsOf } from '../../app/studies/plan.ts';
import { countErrors, kernelOf, labelled, newTrainer } from '../support/examples.ts';

const kernel = kernelOf('gaussian', { gamma: 8 });

/** It would be markup, or a formula, in every format that failed to escape it. */
export const AWKWARD_NAME = '=1+1 <b id="x">&amp;</b> | *a_b* 100% $x^2$ \\input{x} #1';

function draw(sample, rows, seed) {
  const random = new Random(seed, 0);
  return Array.from({ length: rows }, (_, row) => {
    const { features, label } = sample.draw(random, row / rows);
    return labelled(features, label);
  });
}

function train({ name, parameters }, classes, examples, test) {
  const trainer = newTrainer(name, { parameters, kernel, classes });
  let curve = emptyCurve();
  while (trainer.examples < examples.length) {
    Array.from(trainer.learn(examples.slice(trainer.examples, nextMark(trainer.examples))));
    const { mistakes, size, bytes } = trainer;
    curve = extendCurve(curve, { examples: trainer.examples, mistakes: mistakes ?? 0, size, bytes });
  }
  Array.from(trainer.finish());
  const hypothesis = trainer.hypothesis();
  const errors = countErrors(kernel, hypothesis, test, ruleOf(hypothesis));
  const score = { examples: test.length, errors, errorsLast: errors, errorsAveraged: null };
  const { mistakes, size, bytes } = trainer;
  return { examples: examples.length, mistakes, size, bytes, curve, test: test.length ? score : null };
}

function frame(sample, rows, testRows, config) {
  const changes = (sample.changes ?? []).map(({ from, to }) => ({ from: from * rows, to: to * rows }));
  const majorityError = 1 - 1 / sample.classes.length;
  return {
    id: 1,
    name: sample.title,
    note: '',
    createdAt: 0,
    datasetName: sample.title,
    config,
    status: 'finished',
    fraction: 1,
    continues: null,
    survey: {
      trainingRows: rows,
      testRows,
      classes: sample.classes,
      kernel,
      majorityError,
      majorityTestError: testRows ? majorityError : null,
      changes,
      warnings: [],
    },
    failure: null,
    command: `budgetron compare sample:${sample.name}`,
    runs: [],
    tuning: [],
    study: null,
  };
}

const configOf = (names, settings) => ({
  ...DEFAULT_CONFIG,
  datasetId: 1,
  learners: names.map((name) => ({ name, parameters: {} })),
  ...settings,
});

export function comparison(
  names,
  { sample: name = 'checkerboard', rows = 600, testRows = 0, ...settings } = {},
) {
  const [sample, config] = [findSample(name), configOf(names, settings)];
  const test = draw(sample, testRows, 999);
  const runs = runsOf(config).map((run, id) => ({
    ...run,
    ...train(run.learner, sample.classes, draw(sample, rows, run.repeat), test),
    id,
    kernel,
    trainSeconds: 0.25,
    fraction: 1,
    warnings: [],
    status: 'finished',
    failure: null,
    modelId: null,
  }));
  return { ...frame(sample, rows, testRows, config), runs };
}

export function incrementalStudy({ rows = 200, folds = 3, steps = 4 } = {}) {
  const sample = findSample('checkerboard');
  const results = Array.from({ length: folds }, (_, fold) => {
    const settings = { kernel, parameters: {}, classes: sample.classes };
    return Array.from(studyFold(settings, draw(sample, rows, fold), draw(sample, 100, 50 + fold), steps)).at(
      -1,
    ).result;
  });
  const config = configOf(['svm'], { kind: 'incremental', folds, steps });
  return { ...frame(sample, rows, 0, config), study: { folds: results, minimality: null } };
}
