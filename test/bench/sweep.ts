// A sweep of many short runs, whose time must grow no faster than their number.
import { rmSync } from 'node:fs';
import { budgetron, dataFile, inTurn, megabytes, scratch, seconds, table, times } from './measure.ts';

const GAMMAS = Array.from({ length: 100 }, (_, i) => (i + 1) / 100);

export async function sweep() {
  const heart = dataFile('heart.svm');
  if (!heart) return;
  const row = table('Perceptron on heart, 100 gammas', '1,000 runs', '10,000 runs', 'Ratio', 'Peak memory');
  const workspace = scratch('sweep.sqlite');
  for (const [title, flags] of [
    ['Temporary workspace', []],
    ['Kept workspace, with every model', ['--workspace', workspace]],
  ]) {
    const withRepeats = (repeats) => () => {
      rmSync(workspace, { force: true });
      const sweep = ['--learners', 'perceptron', '--sweep', `gamma=${GAMMAS}`, '--repeats', repeats];
      return budgetron('compare', heart, ...sweep, ...flags);
    };
    const [few, many] = await inTurn([withRepeats(10), withRepeats(100)]);
    row(title, seconds(few.wall), seconds(many.wall), times(many.wall / few.wall), megabytes(many.megabytes));
  }
}
