import { CholeskyFactor, squaredResidual } from '../engine/cholesky.ts';
import { Vector } from '../engine/vector.ts';
import { Expansion } from './kit/expansion.ts';
import { defineLearner } from './kit/learner.ts';
import { targetOf } from './kit/margins.ts';
import { budget, eta, POSITIVE } from './kit/parameters.ts';

export const newton = defineLearner({
  name: 'newton',
  title: 'Newton',
  family: 'second-order',
  summary: 'Takes a Newton step on every margin error, which brings it close to a batch SVM in one pass.',
  citation: 'After Csató and Opper 2002, and Engel, Mannor and Meir 2004',
  guarantee: 'Its memory depends on the budget alone. No mistake bound is proved.',
  parameters: {
    budget,
    eta: { ...eta, default: 0.02 },
    lambda: {
      ...POSITIVE,
      title: 'Lambda',
      help: 'Regularisation. Raise it for noisy data.',
      default: 0.3,
      candidates: [0.03, 0.3, 3],
    },
  },
  create({ budget, eta, lambda }, setup) {
    const f = new Expansion(setup, { averaged: false });
    const gram = new CholeskyFactor(setup.engine);
    const hessian = new CholeskyFactor(setup.engine);
    const [z, p] = [new Vector(setup.engine), new Vector(setup.engine)];
    return {
      f,
      parts: { gram, hessian },
      update({ x, row, kappa, scores, label, margin }) {
        if (margin >= Math.min(2, scores.length)) return;
        const r = squaredResidual(kappa, gram.solveForward(z.assign(row)));
        if (margin <= 0 && r > eta * kappa && f.size < budget) {
          hessian.append(p.resize(0).resize(f.size), lambda * kappa);
          gram.append(z, r);
          z.push(Math.sqrt(r));
          f.put(x);
        }
        const v = 1 + hessian.solveForward(p.assign(z)).dot(p);
        gram.solveBackward(hessian.solveBackward(z.assign(p)));
        hessian.addOuter(p, 1);
        scores.forEach((score, c) => {
          const t = targetOf(c, scores.length, label);
          if (t * score < 1) f.outputs[c].addScaled(z, (t - score) / v);
        });
      },
    };
  },
});
