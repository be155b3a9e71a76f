// A fitted model as an online learner: newton's rule, with the fitted vectors as its basis and the old rows in its Hessian.
import type { Example, LabelledExample } from '../../core/example.ts';
import { Engine } from '../../engine/engine.ts';
import { UNIT_GAUSSIAN } from '../../engine/learned-space.ts';
import { SupportSet } from '../../engine/support-set.ts';
import { Vector } from '../../engine/vector.ts';
import type { Learner, OnlineLearner, Setup } from '../kit/learner.ts';
import { reveal, revealNumber } from '../kit/margins.ts';
import { curvatureOf, halfGap } from '../newton/loss.ts';
import { newtonRule } from '../newton/rule.ts';
import type { FittedBasis } from './basis.ts';
import { FittedExpansion } from './expansion.ts';

/** It also sets how readily a fitted vector gives way to a new row. */
const LAMBDA = 0.5;
const NUMBER_LAMBDA = 0.1;
const ETA = 1e-5;
/** Added to the Gram matrix's diagonal, since vectors that have moved may all but coincide. */
const JITTER = 1e-6;
/** In the Hessian, what a row beyond the margin counts beside one within it. Without them, clean data would leave no trace. */
const SAFE_ROW_WEIGHT = 0.3;

export interface FittingLearner extends OnlineLearner {
  readonly budget: number;
  /** Becomes the fitted model, once. The sample stands for that many training rows. */
  adopt(basis: FittedBasis, sample: readonly LabelledExample[], rows: number): Generator<void>;
}

export const isFitting = (learner: Learner): learner is FittingLearner => 'adopt' in learner;

/** For each centre the nearest row, and no row for two of them while there are enough. */
function typicalCases({ space, centres }: FittedBasis, rows: readonly Example[]): Example[] {
  const engine = new Engine();
  const [support, kernelRow] = [new SupportSet(engine, UNIT_GAUSSIAN, centres), new Vector(engine)];
  const cases = centres.map(() => ({ row: rows[0], likeness: -1 }));
  for (const row of new Set(rows)) {
    const { data } = support.row(space.map(row), kernelRow);
    // The row goes to the nearest centre that has no nearer row, and that centre's earlier row is let go.
    let best = -1;
    for (let j = 0; j < cases.length; j++)
      if (data[j] > cases[j].likeness && (best < 0 || data[j] > data[best])) best = j;
    if (best >= 0) cases[best] = { row, likeness: data[best] };
  }
  engine.close();
  return cases.map(({ row }) => row);
}

export function fittingLearner(budget: number, setup: Setup): FittingLearner {
  const f = new FittedExpansion(setup);
  const [lambda, revealed] = setup.classes ? [LAMBDA, reveal] : [NUMBER_LAMBDA, revealNumber];
  const rule = newtonRule(f, { budget, eta: ETA, lambda, forgetting: 0 });
  const { span, model, pace } = rule.parts;
  return {
    ...rule,
    budget,
    update(round) {
      // New features join the linear term where there is one, and otherwise get axes.
      const again = f.hasLinearTerm ? f.learnLinearly(round) : f.admitNewFeatures();
      if (f.hasAxes || !f.hasLinearTerm) rule.update(again ? revealed(again, round.label) : round);
    },
    *adopt(basis, sample, rows) {
      f.enter(basis, basis.judged);
      model.lambda = lambda;
      Object.assign(pace.values, { remembered: rows, meanKappa: 1 });
      for (const [j, row] of typicalCases(basis, sample).entries()) {
        const round = f.evaluateAs(basis.centres[j], row);
        model.add(round, Math.max(JITTER, span.residual(1 + JITTER)));
        yield;
      }
      f.weights.forEach((w, output) => w.data.set(basis.outputs[output]));
      const noErrors = new Float64Array(f.weights.length);
      for (const x of sample) {
        const round = revealed(f.evaluate(x), x.label);
        if (f.hasLinearTerm) f.weighLinearly(round, rows / sample.length);
        const weight = round.error !== null || halfGap(round) < 1 ? 1 : SAFE_ROW_WEIGHT;
        model.step(noErrors, (weight * curvatureOf(round.scores) * rows) / sample.length);
        yield;
      }
    },
  };
}
