import { Vector } from '../engine/vector.ts';
import { between, cheapestMerge } from './bsgd/merge.ts';
import { Expansion } from './kit/expansion.ts';
import { defineLearner, type LabelledRound } from './kit/learner.ts';
import { sidesOf } from './kit/margins.ts';
import { budget, POSITIVE } from './kit/parameters.ts';
import { Counters } from './kit/parts.ts';

export const bsgd = defineLearner({
  name: 'bsgd',
  title: 'BSGD',
  family: 'removal',
  summary:
    'It takes ever smaller gradient steps on the SVM’s objective. Once its budget is full, it merges two vectors into one point between them.',
  citation: 'Wang, Crammer and Vucetic 2012',
  guarantee:
    'Its mean loss nears that of the best SVM, up to a term that grows with the mean error of its merges.',
  kernels: ['gaussian'],
  parameters: {
    budget,
    lambda: {
      ...POSITIVE,
      title: 'Lambda',
      help: 'The strength of the regularisation. To match an SVM on n examples, use 1/(C × n).',
      default: 0.0001,
      candidates: [0.00001, 0.0001, 0.001],
    },
  },
  create({ budget, lambda }, setup) {
    const f = new Expansion(setup, { averaged: false });
    const clock = new Counters({ t: 0 });
    const squares = new Vector(setup.engine);
    const overlaps = new Vector(setup.engine);

    /** Every vector that was never merged weighs 1/(λt), and merging only adds weight, so the newest is a lightest. */
    function mergeIn(round: LabelledRound, step: number): void {
      const sides = sidesOf(round);
      overlaps.resize(0).resize(budget);
      for (const { output, sign } of sides) overlaps.addScaled(f.outputs[output].alpha, sign * step);
      const merge = cheapestMerge(sides.length * step * step, f.squaredWeights(squares), overlaps, round.row);
      if (!merge) {
        const weights = squares.save();
        return f.store(round, step, weights.indexOf(weights.reduce((a, b) => Math.min(a, b))));
      }
      const { j, h, newShare, oldShare } = merge;
      const inherited = f.outputs.map(({ alpha }) => alpha.data[j] * oldShare);
      f.store({ ...round, x: between(f.support.vectors[j], round.x, h) }, step * newShare, j);
      f.outputs.forEach((output, c) => output.add(j, inherited[c]));
    }

    return {
      f,
      parts: { clock },
      isWhole: () => f.size <= budget,
      update(round) {
        const t = ++clock.values.t;
        f.scale(1 - 1 / t);
        if (round.margin >= 1) return;
        if (f.size < budget) f.store(round, 1 / (lambda * t));
        else mergeIn(round, 1 / (lambda * t));
      },
    };
  },
});
