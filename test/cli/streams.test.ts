import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { sum } from '../../app/core/statistics.ts';
import { createModel, readData } from '../../main/library.ts';
import { cli, cliJson } from '../support/cli.ts';
import { fixture, scratchFolder } from '../support/files.ts';

const readLog = (file) =>
  Papa.parse(readFileSync(file, 'utf8'), { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
const totalOf = (rows, column) => sum(rows.map((row) => row[column]));

const STREAM = ['--order', 'file', '--delay', 5, '--label-share', 0.4];
const LEARNER = ['--gamma', 4, '--budget', 40, '--forgetting', 'auto'];

test('the log adds up to the results, from a file, a pipe, a model that goes on and the library', async () => {
  const folder = scratchFolder();
  const inScratch = (name) => path.join(folder, name);
  const text = readFileSync(fixture('checker.svm'), 'utf8');
  const train = (data, log, flags, options) =>
    cliJson(['train', data, ...STREAM, '--log', inScratch(log), ...flags], options);
  const whole = await train(fixture('checker.svm'), 'file.csv', LEARNER);
  const rounds = readLog(inScratch('file.csv'));
  expect([rounds.length, totalOf(rounds, 'mistake'), totalOf(rounds, 'label_used')]).toEqual([
    3000,
    whole.mistakes,
    whole.labelsUsed,
  ]);
  expect(totalOf(rounds, 'loss')).toBeCloseTo(whole.online.cumulativeLoss, 6);
  const repeats = rounds.filter(({ label }, i) => label !== rounds[i - 6]?.label).length;
  expect(whole.online.temporalKappa).toBe(1 - whole.mistakes / repeats);

  const lines = text.split(/(?<=\n)/);
  writeFileSync(inScratch('later.svm'), lines.slice(1000).join(''));
  await train('-', 'first.csv', [...LEARNER, '--save', inScratch('m.budgetron')], {
    input: lines.slice(0, 1000).join(''),
  });
  await train(inScratch('later.svm'), 'later.csv', ['--resume', inScratch('m.budgetron')]);
  const marginsOf = (rows) => rows.map(({ round, margin }) => [round, margin + 0]);
  expect(marginsOf(['first.csv', 'later.csv'].map(inScratch).flatMap(readLog))).toEqual(marginsOf(rounds));

  const clash = await cli(['train', '-', '--log', inScratch('a.csv'), '--report', inScratch('a.csv')], {
    input: text,
  });
  expect(clash.stderr).toMatch('also writes something else there');

  const [data, heard] = [await readData(fixture('checker.svm')), []];
  const model = createModel({ data, gamma: 4, budget: 40, forgetting: 'auto' });
  const { metrics, curve } = model.train(data, {
    delay: 5,
    labelShare: 0.4,
    test: data,
    onRound: (round) => heard.push(round),
  });
  expect([marginsOf(heard), model.size]).toEqual([marginsOf(rounds), whole.supportSize]);
  expect(whole.online).toMatchObject(metrics);
  expect(curve.metrics.testError.filter((error) => error !== null)).toHaveLength(23);
});

test('a comparison tells the labels used and the baseline, and says why a last hypothesis tests badly', async () => {
  const { results, repeatError, warnings } = await cliJson([
    ...['compare', 'sample:abrupt-drift:900', '--learners', 'forgetron,svm', '--budget', 5, '--gamma', 0.01],
    ...[...STREAM, '--test', 'sample:checkerboard:300'],
  ]);
  for (const { labelsUsed } of results) expect(Math.abs(labelsUsed.mean - 360)).toBeLessThan(20);
  expect(results[0].temporalKappa.mean).toBeCloseTo(1 - results[0].mistakeRate.mean / repeatError, 12);
  expect(warnings.join('\n')).toMatch(/Forgetron: Its test error .* last hypothesis alone/);
});

test.each([
  [['--delay', 1.5], /delay must be a whole number/],
  [['--label-share', 20], /above 0 and at most 1/],
  [['--test-curve'], /--test-curve needs held-out rows/],
])('%j is refused', async (flags, message) => {
  const { status, stderr } = await cli(['train', 'sample:rings', ...flags]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
