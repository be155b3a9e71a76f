// The published baselines, each against its rule written out plainly.
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { Random } from '../../app/core/random.ts';
import { Engine } from '../../app/engine/engine.ts';
import { Vector } from '../../app/engine/vector.ts';
import { cheapestMerge } from '../../app/learners/bsgd/merge.ts';
import {
  clusters,
  feed,
  kernelOf,
  labelled,
  newTrainer,
  plainKernel,
  predictions,
} from '../support/examples.ts';

const examples = clusters({ rows: 200 });
const targetOf = (x) => 2 * x.label - 1;
const sum = (values) => values.reduce((total, value) => total + value, 0);

function expectSameScores(name, kernel, parameters, plainScore) {
  const hypothesis = feed(newTrainer(name, { kernel, parameters }), examples).hypothesis();
  predictions(kernel, hypothesis, examples, hypothesis.last).forEach(({ scores }, i) =>
    expect(scores[1]).toBeCloseTo(plainScore(examples[i]), 7),
  );
}

test.each(['gaussian', 'polynomial'])('Budget PA takes the cheapest choice under the %s kernel', (type) => {
  const [kernel, budget, C] = [kernelOf(type), 8, 0.5];
  const k = (x, z) => plainKernel(kernel, x, z);
  const scoreOf = (terms, x) => sum(terms.map(({ z, alpha }) => alpha * k(z, x)));
  let terms = [];
  for (const x of examples) {
    const lossOf = (own) => Math.max(0, 1 - targetOf(x) * scoreOf(own, x));
    if (!lossOf(terms)) continue;
    const step = targetOf(x) * Math.min(C, lossOf(terms) / k(x, x));
    if (terms.length < budget) {
      terms.push({ z: x, alpha: step });
      continue;
    }
    const choices = terms.map(({ z, alpha }, r) => {
      const beta = (alpha * k(z, x)) / k(x, x) + step;
      const next = terms.with(r, { z: x, alpha: beta });
      const change = beta ** 2 * k(x, x) - 2 * alpha * beta * k(z, x) + alpha ** 2 * k(z, z);
      return { next, cost: change / 2 + C * lossOf(next) };
    });
    terms = [{ next: terms, cost: C * lossOf(terms) }, ...choices].sort((a, b) => a.cost - b.cost)[0].next;
  }
  expectSameScores('bpa', kernel, { budget, C }, (x) => scoreOf(terms, x));
});

test('BOGD raises the weights that stay, up to its cap', () => {
  const parameters = { budget: 10, rate: 0.25, lambda: 0, cap: 2 };
  const { last } = feed(newTrainer('bogd', { parameters }), examples).hypothesis();
  const weights = Array.from(last.outputs[0].segments[0].weights, Math.abs).sort();
  expect([weights[0], weights.at(-1)]).toEqual([0.25, 0.5]);
  for (const weight of weights.filter((own) => own < 0.5)) {
    const removals = Math.log(weight / 0.25) / Math.log(10 / 9);
    expect(removals).toBeCloseTo(Math.round(removals), 9);
  }
});

test.each([4, 10])('NOGD of rank %i is gradient descent on the Nyström features', (rank) => {
  const [kernel, budget, rate] = [kernelOf('gaussian'), 10, 0.5];
  const stored = [];
  const rowOf = (x) => stored.map((z) => plainKernel(kernel, z, x));
  let t = 0;
  for (; stored.length < budget; t++) {
    const score = rate * sum(rowOf(examples[t]).map((k, i) => k * targetOf(stored[i])));
    if (targetOf(examples[t]) * score < 1) stored.push(examples[t]);
  }
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(stored.map(rowOf), {
    assumeSymmetric: true,
  });
  const V = eigenvectorMatrix.subMatrix(0, budget - 1, budget - rank, budget - 1);
  const roots = realEigenvalues.slice(-rank).map(Math.sqrt);
  const z = (x) => Matrix.rowVector(rowOf(x)).mmul(V).divRowVector(roots);
  const w = Matrix.rowVector(stored.map(targetOf)).mul(rate).mmul(V).mulRowVector(roots);
  for (const x of examples.slice(t)) if (targetOf(x) * w.dot(z(x)) < 1) w.add(z(x).mul(rate * targetOf(x)));
  expectSameScores('nogd', kernel, { budget, rate, rank }, (x) => w.dot(z(x)));
});

test('BSGD finds the merge that a search over all partners and places finds', () => {
  const random = new Random(1);
  const vectorOf = (values) => new Vector(new Engine()).load(Float64Array.from(values));
  for (const nearest of [0.001, 0.3, 0.99]) {
    const b = Array.from({ length: 30 }, () => (random.next() < 0.3 ? -1 : 1) * random.between(1, 6));
    const k = b.map(() => nearest ** random.between(1, 3));
    const losses = b.map((weight, j) => {
      const merged = Array.from({ length: 1001 }, (_, i) => i / 1000).map(
        (h) => k[j] ** ((1 - h) ** 2) + weight * k[j] ** (h * h),
      );
      return weight < 0 ? Infinity : 1 + weight ** 2 + 2 * weight * k[j] - Math.max(...merged) ** 2;
    });
    const merge = cheapestMerge(1, vectorOf(b.map((weight) => weight ** 2)), vectorOf(b), vectorOf(k));
    expect(merge.j).toBe(losses.indexOf(Math.min(...losses)));
    expect(merge.lost / losses[merge.j]).toBeCloseTo(1, 1);
  }
});

test('BSGD merges two examples of equal weight into the point halfway between them', () => {
  const rows = [labelled([1, 0], 1), labelled([0, 1], 1)];
  const { vectors, last } = feed(
    newTrainer('bsgd', { parameters: { budget: 1, lambda: 2 } }),
    rows,
  ).hypothesis();
  expect(vectors.map(({ line, indices }) => [line, ...indices])).toEqual([[0, 0, 1]]);
  for (const value of vectors[0].values) expect(value).toBeCloseTo(0.5, 2);
  expect(last.outputs[0].segments[0].weights[0]).toBeCloseTo(0.5 * Math.exp(-0.25), 5);
});

test.each([2, 4])('LASVM ends near the batch SVM on %i classes, and drops examples on its way', (classes) => {
  const rows = clusters({ rows: 600, classes });
  const [online, batch] = ['lasvm', 'svm'].map((name) => feed(newTrainer(name, { classes }), rows));
  const [own, exact] = [online, batch].map((one) =>
    predictions(kernelOf('gaussian'), one.hypothesis(), rows),
  );
  expect(own.filter(({ label }, i) => label !== exact[i].label).length).toBeLessThan(0.02 * rows.length);
  expect(online.size).toBeGreaterThan(0.9 * batch.size);
  const held = sum(online.save().f.pools.map(({ vectors, gaps }) => vectors.lines.length - gaps.length));
  expect(held).toBeLessThan((rows.length + batch.size) / 2);
});

test('LASVM drops nothing until it meets a second class', () => {
  const alike = examples.filter(({ label }) => label === 0);
  const trainer = newTrainer('lasvm');
  Array.from(trainer.learn(alike));
  expect(trainer.size).toBe(alike.length);
});

test('a learner that needs another kernel says so', () => {
  expect(() => newTrainer('fogd', { kernel: kernelOf('linear') })).toThrow(
    'FOGD needs the Gaussian or the Laplacian kernel. Leave it out, or use --kernel gaussian.',
  );
});
