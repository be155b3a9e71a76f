// Counts that other implementations give on the synthetic sets, in file order: Orabona's DOGMA toolbox or, for the
// last four, a NumPy program written from the papers' rules.
import { expect, test } from 'vitest';
import { countErrors, feed, kernelOf, newTrainer, readPlainLibsvm } from '../support/examples.ts';
import { fixture } from '../support/files.ts';

const GAMMA = { checker: 4, blobs: 0.3 };

test.each([
  // Data, learner, parameters, then mistakes, size and the last hypothesis's test errors.
  ['checker', 'perceptron', {}, [523, 523, 229]],
  ['checker', 'pa1', { C: 1 }, [390, 1196, 162]],
  ['checker', 'pa2', { C: 0.5 }, [436, 1665, 181]],
  ['checker', 'alma', { alpha: 0.5 }, [422, 877, 169]],
  ['checker', 'forgetron', { budget: 150 }, [652, 150, 242]],
  ['checker', 'projectron', { eta: 0.1 }, [538, 111, 204]],
  ['checker', 'projectron++', { eta: 0.1 }, [459, 114, 167]],
  ['blobs', 'perceptron', {}, [248, 248, 104]],
  ['blobs', 'pa1', { C: 1 }, [197, 696, 99]],
  ['blobs', 'projectron++', { eta: 0.2 }, [256, 169, 122]],
  ['checker', 'romma', {}, [553, 553, 201]],
  ['checker', 'norma', { rate: 0.5, lambda: 0.005, margin: 1, budget: 300 }, [508, 300, 209]],
  ['checker', 'budget-perceptron', { budget: 150 }, [1082, 150, 422]],
  ['blobs', 'mira', { margin: 1 }, [189, 665, 95]],
])('%s: %s', (data, name, parameters, expected) => {
  const { examples, classes } = readPlainLibsvm(fixture(`${data}.svm`));
  const kernel = kernelOf('gaussian', { gamma: GAMMA[data] });
  const trainer = feed(newTrainer(name, { kernel, classes, parameters }), examples);
  const held = readPlainLibsvm(fixture(`${data}.test.svm`), classes).examples;
  const hypothesis = trainer.hypothesis();
  expect([trainer.mistakes, trainer.size, countErrors(kernel, hypothesis, held, hypothesis.last)]).toEqual(
    expected,
  );
});
