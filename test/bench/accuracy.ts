// Online mistakes at equal size, and recovery from a drift.
import { LEARNERS } from '../../app/learners/registry.ts';
import { mean } from '../../app/core/statistics.ts';
import { feed, kernelOf, newTrainer, sampleRows } from '../support/examples.ts';
import { budgetron, dataFile, percent, table } from './measure.ts';

const BOUNDED = LEARNERS.filter(({ name, parameters }) => parameters.budget && name !== 'oisvm');

export async function accuracy() {
  const row = table('Data, gamma, budget', ...BOUNDED.map(({ title }) => title));
  for (const [name, gamma, budget] of [
    ['a9a.svm', 0.04, 100],
    ['adult.data', null, 200],
    ['blobs.svm', 0.3, 100],
    ['checker.svm', 4, 150],
    ['letter.svm', 2, 1000],
  ]) {
    const file = dataFile(name);
    if (!file) continue;
    const flags = [
      '--learners',
      BOUNDED.map((learner) => learner.name).join(),
      '--budget',
      budget,
      '--repeats',
      5,
    ];
    const { results } = await budgetron('compare', file, ...flags, ...(gamma ? ['--gamma', gamma] : []));
    row(
      `${name}, ${gamma ?? 'default'}, ${budget}`,
      ...results.map(({ mistakeRate }) => percent(mistakeRate.mean)),
    );
  }
}

export async function drift() {
  const stretches = [
    [-1000, 0],
    [0, 100],
    [100, 250],
    [250, 500],
    [500, 1000],
    [1000, 5000],
  ];
  const streams = await Promise.all([1, 2, 3, 4, 5].map((seed) => sampleRows(`abrupt-drift:15000:${seed}`)));
  const row = table(
    'Learner',
    'Before',
    ...stretches.slice(1).map(([from, to]) => `${from + 1}–${to} after`),
  );
  for (const [name, parameters] of [
    ['perceptron', {}],
    ['forgetron', { budget: 50 }],
    ['rbp', { budget: 50 }],
    ['newton', { budget: 50 }],
    ['newton', { budget: 50, forgetting: 0.002 }],
  ]) {
    const counts = streams.map((examples, seed) => {
      const trainer = newTrainer(name, { kernel: kernelOf('gaussian', { gamma: 16 }), parameters, seed });
      return [0, ...examples.map((x) => feed(trainer, [x]).mistakes)];
    });
    const rateOver = ([from, to]) =>
      mean(
        counts.flatMap((own) => [5000, 10_000].map((at) => (own[at + to] - own[at + from]) / (to - from))),
      );
    row(
      [name, ...Object.entries(parameters).map((pair) => pair.join(' '))].join(', '),
      ...stretches.map(rateOver).map(percent),
    );
  }
}
