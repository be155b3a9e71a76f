import { defineLearner } from './kit/learner.ts';
import { C } from './kit/parameters.ts';
import { Counters } from './kit/parts.ts';
import { Machines } from './lasvm/machines.ts';

/** Looking for examples to drop costs more than a step. */
const ROUNDS_PER_SWEEP = 16;

export const lasvm = defineLearner({
  name: 'lasvm',
  title: 'LASVM',
  family: 'svm',
  summary:
    'It takes two steps of an SVM solver for each example, drops the vectors that are clearly not needed, and solves for the rest at the end.',
  citation: 'Bordes, Ertekin, Weston and Bottou 2005',
  guarantee:
    'Repeated passes converge to the batch SVM. One pass usually ends close to it, but that is not proved.',
  parameters: { C },
  create({ C }, setup) {
    const f = new Machines(setup, C);
    const clock = new Counters({ t: 0 });
    return {
      f,
      parts: { clock },
      update(round) {
        const slot = f.store(round);
        for (const machine of f.machinesOf(round.label)) {
          machine.process(round.label, slot);
          machine.reprocess();
        }
        if (++clock.values.t % ROUNDS_PER_SWEEP === 0) f.dropNeedless();
      },
      finish: () => f.solve(),
    };
  },
});
