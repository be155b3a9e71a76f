import { Vector } from '../engine/vector.ts';
import { Expansion } from './kit/expansion.ts';
import { defineLearner } from './kit/learner.ts';
import { topClass } from '../core/prediction.ts';
import { marginOf, sidesOf } from './kit/margins.ts';
import { budget, margin } from './kit/parameters.ts';
import { PerOutput } from './kit/parts.ts';

export const budgetPerceptron = defineLearner({
  name: 'budget-perceptron',
  title: 'Budget Perceptron',
  family: 'removal',
  summary:
    'It works like the Perceptron until its budget is full. Then it drops the vector that the others already classify best.',
  citation: 'Crammer, Kandola and Singer 2003',
  guarantee:
    'No mistake bound is proved for a fixed budget. On noisy data it fills up with wrongly labelled examples and does badly.',
  parameters: { budget, margin: { ...margin, default: 0 } },
  create({ budget, margin }, setup) {
    const f = new Expansion(setup, { averaged: false });
    // f(xⱼ) and k(xⱼ, xⱼ) for every stored xⱼ.
    const fitted = new PerOutput(setup.classes, () => new Vector(setup.engine, f.size));
    const kappas = new Vector(setup.engine);
    const row = new Vector(setup.engine);

    /** The vector with the largest margin when its own term is left out. */
    function mostRedundant(): number {
      const { outputs } = f;
      const [alphas, scores] = [new Float64Array(outputs.length), new Float64Array(outputs.length)];
      let [best, bestMargin] = [0, -Infinity];
      for (let j = 0; j < f.size; j++) {
        for (let c = 0; c < outputs.length; c++) {
          alphas[c] = outputs[c].alpha.data[j];
          scores[c] = fitted.items[c].data[j] - alphas[c] * kappas.data[j];
        }
        const m = marginOf(scores, outputs.length === 1 ? Number(alphas[0] > 0) : topClass(alphas));
        if (m > bestMargin) [best, bestMargin] = [j, m];
      }
      return best;
    }

    return {
      f,
      parts: { fitted, kappas },
      isWhole: () => [kappas, ...fitted.items].every(({ length }) => length === f.size),
      update(round) {
        if (round.margin > margin) return;
        const slot = f.size < budget ? f.size : mostRedundant();
        if (slot < f.size) {
          f.support.row(f.support.vectors[slot], row);
          f.outputs.forEach(({ alpha }, c) => fitted.items[c].addScaled(row, -alpha.data[slot]));
        }
        f.store(round, 1, slot);
        row.assign(round.row).resize(f.size).data[slot] = round.kappa;
        kappas.resize(f.size).data[slot] = round.kappa;
        for (const { output, sign } of sidesOf(round)) fitted.items[output].addScaled(row, sign);
        f.outputs.forEach(({ alpha }, c) => (fitted.items[c].resize(f.size).data[slot] = alpha.dot(row)));
      },
    };
  },
});
