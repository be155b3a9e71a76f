import { InputError } from '../core/errors.ts';
import { Expansion } from './kit/expansion.ts';
import { defineLearner } from './kit/learner.ts';
import { budget, margin, NOT_NEGATIVE, POSITIVE } from './kit/parameters.ts';
import { Ring } from './kit/parts.ts';

export const norma = defineLearner({
  name: 'norma',
  title: 'NORMA',
  family: 'removal',
  summary:
    'Gradient descent on the regularised hinge loss: all weights fade each round, and the oldest is dropped.',
  citation: 'Kivinen, Smola and Williamson 2004',
  guarantee:
    'Dropping the oldest vector changes the scores by an amount that falls exponentially with the budget.',
  parameters: {
    budget,
    rate: {
      ...POSITIVE,
      title: 'Rate',
      help: 'The weight of a newly stored vector.',
      default: 0.5,
      candidates: [0.1, 0.5, 2],
    },
    lambda: {
      ...NOT_NEGATIVE,
      title: 'Lambda',
      help: 'Regularisation: each round, every weight loses rate × lambda of itself.',
      default: 0.005,
      candidates: [0.0005, 0.005],
    },
    margin,
  },
  create({ budget, rate, lambda, margin }, setup) {
    if (rate * lambda >= 1) {
      throw new InputError(
        'NORMA needs rate × lambda below 1, or it forgets everything each round.',
        'lambda',
      );
    }
    const f = new Expansion(setup, { averaged: false });
    const oldest = new Ring(budget);
    return {
      f,
      parts: { oldest },
      update(round) {
        f.scale(1 - rate * lambda);
        if (round.margin <= margin) f.store(round, rate, oldest.next());
      },
    };
  },
});
