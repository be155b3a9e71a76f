import { Vector } from '../engine/vector.ts';
import { Expansion } from './kit/expansion.ts';
import { defineLearner, type Round } from './kit/learner.ts';
import { sidesOf } from './kit/margins.ts';
import { budget, C } from './kit/parameters.ts';

export const bpa = defineLearner({
  name: 'bpa',
  title: 'Budget PA',
  family: 'removal',
  summary:
    'It works like PA-I until its budget is full. Then a new example replaces the stored vector that it can best stand in for.',
  citation: 'Wang and Vucetic 2010',
  guarantee:
    'No mistake bound is proved. Each update has the lowest PA-I cost among those that replace at most one vector.',
  parameters: { budget, C },
  create({ budget, C }, setup) {
    const f = new Expansion(setup, { averaged: false });
    // k(xᵣ, xᵣ) for every stored xᵣ.
    const kappas = new Vector(setup.engine);
    const squares = new Vector(setup.engine);

    /** The vector r of which least is lost by projecting it on x, and that loss: ‖αᵣ‖²(κᵣ − k(xᵣ, x)²/κ). */
    function easiestToReplace({ row, kappa }: Round): { r: number; lost: number } {
      const [k, kappaOf, squareOf] = [row.data, kappas.data, f.squaredWeights(squares).data];
      const inverse = 1 / kappa;
      let r = 0;
      let lost = Infinity;
      for (let i = 0; i < budget; i++) {
        const own = squareOf[i] * (kappaOf[i] - k[i] * (k[i] * inverse));
        if (own >= lost) continue;
        r = i;
        lost = own;
      }
      return { r, lost };
    }

    return {
      f,
      parts: { kappas },
      isWhole: () => kappas.length === f.size && f.size <= budget,
      update(round) {
        const { row, kappa, margin } = round;
        if (margin >= 1 || kappa <= 0) return;
        const curvature = sidesOf(round).length * kappa;
        const tau = Math.min(C, (1 - margin) / curvature);
        if (f.size < budget) {
          kappas.push(kappa);
          return f.store(round, tau);
        }
        // The projection leaves f(x) as it was, so the step lowers the loss by τ·curvature whichever vector goes.
        const { r, lost } = easiestToReplace(round);
        if ((lost + tau * tau * curvature) / 2 >= C * tau * curvature) return;
        const inherited = f.outputs.map(({ alpha }) => (alpha.data[r] * row.data[r]) / kappa);
        f.store(round, tau, r);
        f.outputs.forEach((output, c) => output.add(r, inherited[c]));
        kappas.data[r] = kappa;
      },
    };
  },
});
