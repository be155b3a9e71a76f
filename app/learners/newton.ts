import { AffineExpansion } from './kit/affine.ts';
import { defineLearner } from './kit/learner.ts';
import { budget, eta, NOT_NEGATIVE, POSITIVE } from './kit/parameters.ts';
import { newtonRule } from './newton/rule.ts';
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
      inFileOrder: 'auto',
      expects: `a number from 0 to ${MAX_FORGETTING}, or auto`,
      accepts: (value) =>
        value === 'auto' || (NOT_NEGATIVE.accepts(value) && Number(value) <= MAX_FORGETTING),
      title: 'Forgetting',
      help: 'For drifting data: the share of the past that fades each round. 0.002 remembers about 500 examples; auto finds drift by itself.',
      default: 0 as number | 'auto',
    },
  },
  create: (values, setup) =>
    newtonRule(values.forgetting === 'auto' ? new TwoSpeeds(setup) : new AffineExpansion(setup), values),
});
