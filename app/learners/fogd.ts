import { FourierModel } from './fogd/model.ts';
import { defineLearner } from './kit/learner.ts';
import { sidesOf } from './kit/margins.ts';
import { budget, rate } from './kit/parameters.ts';

export const fogd = defineLearner({
  name: 'fogd',
  title: 'FOGD',
  family: 'projection',
  summary:
    'Stores no examples: it descends the hinge loss on random waves that stand in for the kernel, as many as the budget.',
  citation: 'Lu, Hoi, Wang, Zhao and Liu 2016',
  guarantee:
    'With a rate that suits the stream’s length, its regret very likely grows as the root of that length, plus a term that shrinks as the budget grows.',
  kernels: ['gaussian', 'laplacian'],
  parameters: { budget, rate },
  create({ budget, rate }, setup) {
    const f = new FourierModel(setup, budget);
    return {
      f,
      update(round) {
        if (round.margin >= 1) return;
        for (const { output, sign } of sidesOf(round)) f.outputs[output].addScaled(round.row, sign * rate);
      },
    };
  },
});
