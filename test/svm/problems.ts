import { Random } from '../../app/core/random.ts';
import { labelled } from '../support/examples.ts';

/** Runs a generator to its end. */
export function drain(task) {
  const reports = [];
  for (let next = task.next(); ; next = task.next()) {
    if (next.done) return { result: next.value, reports };
    reports.push(next.value);
  }
}

const FEATURES = {
  dense: (random, label) => [0, 1, 2].map((axis) => random.normal() + (axis === label % 3 ? 1.5 : 0)),
  bits: (random, label) =>
    Array.from({ length: 12 }, (_, i) => +(random.next() < (i % 3 === label ? 0.6 : 0.3))),
  // Few distinct rows, the zero row among them: many duplicates, and many of those with opposite labels.
  grid: (random) => [random.below(3) / 2, random.below(2) / 2],
  wide(random, label) {
    const features = new Array(900).fill(0);
    for (let i = 0; i < 4; i++) features[30 * (random.below(20) + 5 * (label % 3))] = random.next();
    return features;
  },
};
export const SHAPES = Object.keys(FEATURES);

/** Overlapping classes, which take turns. */
export function clouds(rows, { classes = 2, shape = 'dense', seed = 1 } = {}) {
  const random = new Random(seed);
  return Array.from({ length: rows }, (_, i) => ({
    ...labelled(FEATURES[shape](random, i % classes), i % classes),
    line: i + 1,
  }));
}
