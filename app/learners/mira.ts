import { Expansion } from './kit/expansion.ts';
import { defineLearner } from './kit/learner.ts';
import { margin, POSITIVE } from './kit/parameters.ts';

/** The θ with Σ max(0, dᵢ − θ) = 1. */
function waterLevel(d: Float64Array): number {
  let [sum, theta] = [-1, -Infinity];
  for (const [count, value] of d.toSorted().reverse().entries()) {
    if (value <= theta) break;
    sum += value;
    theta = sum / (count + 1);
  }
  return theta;
}

export const mira = defineLearner({
  name: 'mira',
  title: 'MIRA',
  family: 'unbounded',
  summary: 'It makes the smallest change that lifts the right class above all the others at once.',
  citation: 'Crammer and Singer 2003',
  guarantee:
    'If a margin separates the classes and the margin parameter is small enough, its mistakes are bounded, however long the stream.',
  parameters: { margin: { ...margin, ...POSITIVE, candidates: [0.1, 1] } },
  create({ margin }, setup) {
    const f = new Expansion(setup, { averaged: true, perClass: true });
    return {
      f,
      update({ x, kappa, scores, label, margin: m }) {
        if (m >= margin || kappa <= 0) return;
        const b = scores.map((score, c) => (c === label ? score - margin : score));
        // τ = min(θ − b/κ, [c = y]) = [c = y] − max(0, d − θ). Measuring from the top keeps a tiny κ harmless.
        const top = Math.max(...b);
        const d = b.map((value, c) => Number(c === label) + (value - top) / kappa);
        const theta = waterLevel(d);
        const steps = d.map((value, c) => Number(c === label) - Math.max(0, value - theta));
        f.storeSteps(x, steps);
      },
    };
  },
});
