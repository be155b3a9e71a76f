import { Expansion } from './kit/expansion.ts';
import { defineLearner } from './kit/learner.ts';
import { targetOf } from './kit/margins.ts';
import { SHARE } from './kit/parameters.ts';
import { Counters, PerOutput } from './kit/parts.ts';

export const alma = defineLearner({
  name: 'alma',
  title: 'ALMA',
  family: 'unbounded',
  summary:
    'It approaches the widest margin in ever smaller steps, and keeps the norm of its hypothesis at most 1.',
  citation: 'Gentile 2001',
  guarantee:
    'The paper proves that it reaches (1 − alpha) of the widest margin on separable data. That proof does not cover this version, which follows the paper’s experiments and asks for a margin √8 times smaller.',
  parameters: {
    alpha: {
      ...SHARE,
      title: 'Alpha',
      help: 'The share of the widest margin that it may give up. Smaller values store more vectors.',
      default: 0.5,
      candidates: [0.3, 0.5, 0.9],
    },
  },
  create({ alpha }, setup) {
    const f = new Expansion(setup, { averaged: true });
    // u counts the updates from 1, and W = ‖f‖².
    const tallies = new PerOutput(setup.classes, () => new Counters({ u: 1, W: 0 }));
    return {
      f,
      parts: { tallies },
      update({ x, kappa, scores, label }) {
        if (kappa <= 0) return;
        const steps = scores.map((score, c) => {
          const own = tallies.items[c].values;
          const y = targetOf(c, scores.length, label);
          if ((y * score) / Math.sqrt(kappa) > (1 - alpha) / (alpha * Math.sqrt(own.u))) return 0;
          const step = (y * Math.sqrt(2 / own.u)) / Math.sqrt(kappa);
          own.W += 2 * step * score + 2 / own.u++;
          if (own.W <= 1) return step;
          const shrink = 1 / Math.sqrt(own.W);
          f.outputs[c].scale(shrink);
          own.W = 1;
          return step * shrink;
        });
        f.storeSteps(x, steps);
      },
    };
  },
});
