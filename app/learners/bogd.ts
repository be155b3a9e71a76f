import { Expansion } from './kit/expansion.ts';
import { defineLearner } from './kit/learner.ts';
import { budget, keptShare, lambda, POSITIVE, rate } from './kit/parameters.ts';

export const bogd = defineLearner({
  name: 'bogd',
  title: 'BOGD',
  family: 'removal',
  summary:
    'It takes gradient steps on the regularised hinge loss. Once its budget is full, it drops a random vector and raises the other weights to make up for it.',
  citation: 'Zhao, Wang, Wu, Jin and Hoi 2012',
  guarantee:
    'If k(x, x) ≤ 1, its expected regret is bounded. The bound grows more slowly than the stream only if the budget grows with the stream.',
  parameters: {
    budget,
    rate,
    lambda: { ...lambda, default: 0.001, candidates: [0.0001, 0.001, 0.01] },
    cap: { ...POSITIVE, title: 'Cap', help: 'No weight is raised beyond cap × rate.', default: 4 },
  },
  create({ budget, rate, lambda, cap }, setup) {
    const kept = keptShare('BOGD', rate, lambda);
    const f = new Expansion(setup, { averaged: false });

    /** Keeps the expected f as it was before a removal, as far as the cap allows. */
    function compensate(): void {
      const [raise, limit] = [budget / Math.max(budget - 1, 1), cap * rate];
      for (const { alpha } of f.outputs) {
        const { data } = alpha.scale(raise);
        for (let i = 0; i < budget; i++) if (Math.abs(data[i]) > limit) data[i] = Math.sign(data[i]) * limit;
      }
    }

    return {
      f,
      isWhole: () => f.size <= budget,
      update(round) {
        f.scale(kept);
        if (round.margin >= 1) return;
        if (f.size < budget) return f.store(round, rate);
        compensate();
        f.store(round, rate, setup.random.below(budget));
      },
    };
  },
});
