import { fileWith, fixture } from './files.ts';

export const marginPerceptron = fixture('plugins/margin-perceptron.ts');

/** A Perceptron called `name`, which also runs `extra` in each update. `rounds` counts those, and is not saved. */
export const pluginWith = (name, extra = '', settings = '') =>
  fileWith(
    `${name}.js`,
    `export default ({ defineLearner, Expansion }) => defineLearner({
      name: '${name}', ${settings}
      create(_, setup) {
        const f = new Expansion(setup, { averaged: true });
        let rounds = 0;
        return { f, update(round) {
          rounds++; ${extra}
          if (round.margin <= 0) f.store(round, 1);
        } };
      },
    });`,
  );
