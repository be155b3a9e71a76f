// The online learners against KOL (github.com/LIBOL/KOL), whose binary is named by the variable KOL.
import { readFileSync, writeFileSync } from 'node:fs';
import { available, dataFile, duelTable, inTurn, scratch, timed, trainInOrder } from './measure.ts';

/** Each with its name here, its name in KOL, and its budget. */
const PERCEPTRON = ['perceptron', 'kernel-perceptron'];
const PROJECTRON = ['projectron++', 'kernel-projectronpp', 500];
const BOUNDED = [['rbp', 'kernel-rbp', 1000], ['forgetron', 'kernel-forgetron', 1000], PROJECTRON];

async function kol(file, gamma, name, budget) {
  const flags = ['-i', file, '-opt', name, '-gamma', gamma, ...(budget ? ['-B', budget] : [])];
  const result = await timed(process.env.KOL, flags);
  const figure = (label) => Number(new RegExp(`${label}:\\s*([\\d.]+)`).exec(result.text)[1]);
  return { ...result, work: figure('Learning time'), error: 1 - figure('Learn ac+uracy') / 100 };
}

/** KOL takes two classes, so it is the first 13 letters against the rest. */
function inTwoClasses(letter) {
  const text = readFileSync(letter, 'utf8').replace(/^\d+/gm, (label) => (label <= 13 ? '+1' : '-1'));
  writeFileSync(scratch('letter.svm'), text);
  return scratch('letter.svm');
}

export async function online() {
  const [a9a, letter] = [dataFile('a9a.svm'), dataFile('letter.svm')];
  if (!a9a || !letter) return;
  const hasKol = available(process.env.KOL, 'KOL, since the variable KOL does not name its binary');
  const row = duelTable('KOL');
  for (const [name, file, gamma, learners] of [
    ['a9a', a9a, 0.04, [PERCEPTRON, ...BOUNDED]],
    ['letter', inTwoClasses(letter), 2, [PERCEPTRON, PROJECTRON]],
  ]) {
    for (const [learner, theirs, budget] of learners) {
      const flags = ['--learner', learner, '--gamma', gamma, ...(budget ? ['--budget', budget] : [])];
      const contenders = [
        () => trainInOrder(file, ...flags),
        hasKol && (() => kol(file, gamma, theirs, budget)),
      ];
      row(`${name}: ${learner}${budget ? `, budget ${budget}` : ''}`, ...(await inTurn(contenders)));
    }
  }
}
