import type { AffineExpansion } from '../kit/affine.ts';
import type { LabelledRound, Round } from '../kit/learner.ts';
import { curvatureOf, errorsOf, halfGap } from './loss.ts';
import { QuadraticModel } from './model.ts';
import { Pace } from './pace.ts';
import { estimateLambda, FIRST_LAMBDA } from './penalty.ts';
import { Span } from './span.ts';
import { TwoSpeeds } from './two-speeds.ts';

interface Settings {
  budget: number;
  eta: number;
  lambda: number | null;
  forgetting: number | 'auto';
}

/** Newton's update of an expansion. A fitted model goes on by it too. */
export function newtonRule(f: AffineExpansion, { budget, eta, lambda, forgetting }: Settings) {
  const speeds = f instanceof TwoSpeeds ? f : undefined;
  const span = new Span(f);
  const model = new QuadraticModel(f, span);
  const pace = new Pace(budget, forgetting === 'auto' ? 0 : forgetting);

  function storeIfIndependent(round: Round): void {
    const r = span.residual(round.kappa);
    if (r <= eta * Math.abs(round.kappa)) return;
    if (f.size < budget) return model.add(round, r);
    const j = span.leastUseful();
    speeds?.vacate(j, span);
    model.replace(j, round, r);
    pace.countReplacement();
  }

  function review(hasDrifted: boolean): void {
    const { meanKappa } = pace.values;
    const next = lambda === null ? estimateLambda(f, span, model, meanKappa) : lambda * meanKappa;
    model.reweigh(next, pace.countReview(hasDrifted));
  }

  return {
    f,
    parts: { span, model, pace },
    update(predicted: LabelledRound): void {
      const round = speeds?.judge(predicted) ?? predicted;
      const { x, kappa, scores, label } = round;
      pace.countRound(kappa, f.size, model.lambda);
      if (f.size === 0) model.lambda = (lambda ?? FIRST_LAMBDA) * pace.values.meanKappa;
      const m = halfGap(round);
      if (m < 1) {
        if (m <= pace.storingMargin(f.size)) storeIfIndependent(round);
        model.step(errorsOf(f.rescore(x), label), curvatureOf(scores));
      }
      speeds?.stepFast(round, span, pace.values.meanKappa);
      const hasDrifted = pace.mayForget && speeds?.detectDrift(pace.values.remembered) === true;
      if (hasDrifted || pace.reviewIsDue) review(hasDrifted);
      // An overflow is reported at the example that caused it.
      f.rescore(x);
    },
  };
}
