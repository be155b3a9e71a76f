import { squaredResidual } from '../engine/cholesky.ts';
import { Vector } from '../engine/vector.ts';
import { AffineExpansion } from './kit/affine.ts';
import { GramFactor } from './kit/gram.ts';
import { defineLearner } from './kit/learner.ts';
import { targetOf } from './kit/margins.ts';
import { C, eta, optionalBudget } from './kit/parameters.ts';
import { PerOutput } from './kit/parts.ts';
import { History } from './oisvm/history.ts';
import { Machine } from './oisvm/machine.ts';

/** Minimises ½‖f‖² + (C/2) Σ max(0, 1 − yᵢ(f(xᵢ) + b))² over all examples so far, for f in the span of a basis. */
export const oisvm = defineLearner({
  name: 'oisvm',
  title: 'OISVM',
  family: 'second-order',
  summary:
    'It keeps an SVM fitted to all examples so far, and expresses it with a small set of independent vectors.',
  citation: 'Orabona, Castellini, Caputo, Luo and Sandini 2007',
  guarantee:
    'If eta is above 0, its size stays finite on any bounded data. It nears the batch solution as eta nears 0.',
  parameters: { eta, C, budget: optionalBudget },
  caution: () =>
    'OISVM keeps every example, so its memory grows with the stream: by 8 bytes an example for each vector. A budget limits only the vectors.',
  create({ eta, C, budget }, setup) {
    const f = new AffineExpansion(setup);
    const gram = new GramFactor(f.support);
    const history = new History(setup, f);
    const machines = new PerOutput(setup.classes, () => new Machine(history, gram, C));
    const z = new Vector(setup.engine);
    return {
      f,
      parts: { gram, history, machines },
      update(round) {
        const { x, row, kappa, scores, label } = round;
        history.addRow(x, label, f.phi);
        const r = f.size === budget ? 0 : squaredResidual(kappa, gram.solveForward(z.assign(row)));
        if (r > eta) {
          f.add(round);
          gram.append(z, r);
          const column = history.addColumn(x);
          for (const machine of machines.items) machine.extend(column, f.phi, r);
        }
        machines.items.forEach((machine, c) => {
          const y = (label: number) => targetOf(c, scores.length, label);
          if (y(label) * scores[c] < 1) machine.minimise(f.weights[c], y);
        });
        f.rescore(x);
      },
    };
  },
});
