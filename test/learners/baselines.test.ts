// The published baselines, each against its rule written out plainly.
import { expect, test } from 'vitest';
import { clusters, feed, kernelOf, newTrainer, plainKernel, predictions } from '../support/examples.ts';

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
