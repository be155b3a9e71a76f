import { Expansion } from './kit/expansion.ts';
import { defineLearner, type OnlineLearner, type Setup } from './kit/learner.ts';
import { sidesOf } from './kit/margins.ts';
import { C } from './kit/parameters.ts';

const shared = {
  family: 'unbounded',
  citation: 'Crammer, Dekel, Keshet, Shalev-Shwartz and Singer 2006',
} as const;

function passiveAggressive(setup: Setup, tau: (loss: number, kappa: number) => number): OnlineLearner {
  const f = new Expansion(setup, { averaged: true });
  return {
    f,
    update(round) {
      const loss = 1 - round.margin;
      if (loss > 0 && round.kappa > 0) f.store(round, tau(loss, sidesOf(round).length * round.kappa));
    },
  };
}

export const pa = defineLearner({
  ...shared,
  name: 'pa',
  title: 'Passive-Aggressive',
  summary: 'Makes the smallest change that gives the current example a margin of 1.',
  guarantee: 'On separable data its total squared loss is bounded, however long the stream. Noise hurts it.',
  parameters: {},
  create: (_, setup) => passiveAggressive(setup, (loss, kappa) => loss / kappa),
});

export const pa1 = defineLearner({
  ...shared,
  name: 'pa1',
  title: 'PA-I',
  summary: 'Passive-Aggressive with each step capped at C, so that one wrong label does limited harm.',
  guarantee: 'Its mistakes are bounded by the size and the hinge loss of any fixed classifier, on any data.',
  parameters: { C },
  create: ({ C }, setup) => passiveAggressive(setup, (loss, kappa) => Math.min(C, loss / kappa)),
});

export const pa2 = defineLearner({
  ...shared,
  name: 'pa2',
  title: 'PA-II',
  summary: 'Passive-Aggressive with every step damped, the more so the smaller C is.',
  guarantee: 'Its total squared loss is bounded by the size and the squared loss of any fixed classifier.',
  parameters: { C },
  create: ({ C }, setup) => passiveAggressive(setup, (loss, kappa) => loss / (kappa + 1 / (2 * C))),
});
