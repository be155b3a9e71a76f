// The online learners against KOL (github.com/LIBOL/KOL), whose binary is named by the variable KOL.
import { available, dataFile, duelTable, inTurn, timed, trainInOrder } from './measure.ts';

const GAMMA = 0.04;

async function kol(file, name, budget) {
  const result = await timed(process.env.KOL, [
    '-i',
    file,
    '-opt',
    name,
    '-gamma',
    GAMMA,
    ...(budget ? ['-B', budget] : []),
  ]);
  const figure = (label) => Number(new RegExp(`${label}:\\s*([\\d.]+)`).exec(result.text)[1]);
  return { ...result, work: figure('Learning time'), error: 1 - figure('Learn ac+uracy') / 100 };
}

export async function online() {
  const file = dataFile('a9a.svm');
  if (!file) return;
  const hasKol = available(process.env.KOL, 'KOL, since the variable KOL does not name its binary');
  const row = duelTable('KOL');
  for (const [title, learner, theirs, budget] of [
    ['Perceptron', 'perceptron', 'kernel-perceptron'],
    ['RBP, budget 1,000', 'rbp', 'kernel-rbp', 1000],
    ['Forgetron, budget 1,000', 'forgetron', 'kernel-forgetron', 1000],
    ['Projectron++, budget 500', 'projectron++', 'kernel-projectronpp', 500],
  ]) {
    const flags = ['--learner', learner, '--gamma', GAMMA, ...(budget ? ['--budget', budget] : [])];
    row(
      title,
      ...(await inTurn([() => trainInOrder(file, ...flags), hasKol && (() => kol(file, theirs, budget))])),
    );
  }
}
