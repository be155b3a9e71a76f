// What probabilities add to a run of the default learner.
import { budgetron, dataFile, inTurn, seconds, table } from './measure.ts';

export async function calibration() {
  const row = table('Data', 'Without', 'With --calibrate', 'Added');
  for (const name of ['a9a.svm', 'letter.svm']) {
    const file = dataFile(name);
    if (!file) continue;
    const runs = await inTurn([[], ['--calibrate']].map((flags) => () => budgetron('train', file, ...flags)));
    const [plain, calibrated] = runs.map(({ trainSeconds }) => trainSeconds);
    row(name, seconds(plain), seconds(calibrated), `${(100 * (calibrated / plain - 1)).toFixed(1)}%`);
  }
}
