import { AffineExpansion } from './kit/affine.ts';
import { defineLearner, type Round } from './kit/learner.ts';
import { budget, eta, NOT_NEGATIVE, POSITIVE } from './kit/parameters.ts';
import { curvatureOf, errorsOf, halfGap } from './newton/loss.ts';
import { QuadraticModel } from './newton/model.ts';
import { Pace } from './newton/pace.ts';
import { estimateLambda, FIRST_LAMBDA } from './newton/penalty.ts';
import { Span } from './newton/span.ts';
import { TwoSpeeds } from './newton/two-speeds.ts';

const MAX_FORGETTING = 0.1;

/** docs/newton.md derives the rule. */
export const newton = defineLearner({
  name: 'newton',
  title: 'Newton',
  family: 'second-order',
  summary: 'Takes a Newton step on every margin error, which brings it close to a batch SVM in one pass.',
  citation: 'After Csató and Opper 2002, Engel, Mannor and Meir 2004, and MacKay 1992',
  guarantee:
    'No mistake bound is proved. Its memory depends on the budget and the classes, and not on the length of the stream.',
  parameters: {
    budget,
    eta: {
      ...eta,
      help: 'An example is stored only if its squared distance from the stored ones’ span is above this share of k(x, x).',
      default: 0.00001,
      candidates: undefined,
    },
    lambda: {
      ...POSITIVE,
      title: 'Lambda',
      help: 'Regularisation, in units of the mean k(x, x). Left out, it sets itself as the examples arrive.',
      default: null as number | null,
    },
    forgetting: {
      ...NOT_NEGATIVE,
      words: ['auto'],
      expects: `a number from 0 to ${MAX_FORGETTING}, or auto`,
      accepts: (value) =>
        value === 'auto' || (NOT_NEGATIVE.accepts(value) && Number(value) <= MAX_FORGETTING),
      title: 'Forgetting',
      help: 'For drifting data: the share of the past that fades each round. 0.002 remembers about 500 examples; auto finds drift by itself.',
      default: 0 as number | 'auto',
    },
  },
  create({ budget, eta, lambda, forgetting }, setup) {
    const speeds = forgetting === 'auto' ? new TwoSpeeds(setup) : undefined;
    const f = speeds ?? new AffineExpansion(setup);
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
      update(predicted) {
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
  },
});
