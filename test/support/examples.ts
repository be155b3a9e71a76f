import { readFileSync } from 'node:fs';
import { fromDense } from '../../app/engine/example.ts';
import { Classifier } from '../../app/models/classifier.ts';
import { ruleOf } from '../../app/models/hypothesis.ts';
import { createTrainer } from '../../app/studies/trainers/create.ts';

export const kernelOf = (type, settings = {}) => ({ type, gamma: 0.5, degree: 3, coef0: 1, ...settings });

export const labelled = (features, label) => ({ ...fromDense(features), label });

/** Reads a tidy LIBSVM file without the product's reader. */
export function readPlainLibsvm(file, knownClasses) {
  const rows = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  const classes =
    knownClasses ?? [...new Set(rows.map(([label]) => +label))].sort((a, b) => a - b).map(String);
  const examples = rows.map(([label, ...cells], row) => ({
    indices: Int32Array.from(cells, (cell) => +cell.split(':')[0]),
    values: Float64Array.from(cells, (cell) => +cell.split(':')[1]),
    line: row + 1,
    label: classes.indexOf(String(+label)),
  }));
  return { examples, classes };
}

export function newTrainer(
  name,
  { parameters = {}, kernel = kernelOf('gaussian'), classes = 2, seed = 1 } = {},
) {
  const names = Array.isArray(classes) ? classes : Array.from({ length: classes }, (_, c) => String(c));
  return createTrainer({ learner: { name, parameters }, kernel, classes: names, seed });
}

export function feed(trainer, examples) {
  Array.from(trainer.learn(examples));
  Array.from(trainer.finish());
  return trainer;
}

export function predictions(kernel, hypothesis, examples, rule = ruleOf(hypothesis)) {
  return new Classifier(kernel, hypothesis.vectors, rule).predict(examples);
}

export function countErrors(kernel, hypothesis, examples, rule) {
  return predictions(kernel, hypothesis, examples, rule).filter(({ label }, i) => label !== examples[i].label)
    .length;
}
