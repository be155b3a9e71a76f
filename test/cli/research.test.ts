import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cli, cliJson } from '../support/cli.ts';
import { fixture, scratchFile } from '../support/files.ts';

test('compare ranks learners over data sets with their own test files, and leaves out one that it cannot read', async () => {
  const chart = scratchFile('ranks.svg');
  const names = ['checker', 'absent', 'blobs'];
  const { datasets, ranking } = await cliJson([
    'compare',
    ...names.map((name) => fixture(`${name}.svm`)),
    ...names.flatMap((name) => ['--test', fixture(`${name}.test.svm`)]),
    ...['--learners', 'rbp:budget=3,newton:budget=40', '--chart', chart, '--chart-size', 'one-column'],
  ]);
  expect(datasets.map(({ name, results }) => [path.basename(name), results.length])).toEqual([
    ['checker.svm', 2],
    ['absent.svm', 0],
    ['blobs.svm', 2],
  ]);
  expect(ranking).toMatchObject({
    averageRanks: [2, 1],
    friedman: { statistic: 2, p: expect.closeTo(0.1573, 4) },
    criticalDifference: expect.closeTo(1.3859, 4),
    leftOut: [fixture('absent.svm')],
  });
  expect(readFileSync(chart, 'utf8')).toMatch(/width="252pt".*Newton \(1\.00\)/s);
});

test('a sweep over gamma gives what learners with their own gamma do, and tuning leaves it alone', async () => {
  const chart = scratchFile('sweep.svg');
  const resultsOf = async (...flags) => {
    const { results } = await cliJson(['compare', 'sample:rings:200', '--tune', ...flags]);
    return results.map(({ kernel, mistakeRate }) => [kernel.gamma, mistakeRate.mean]);
  };
  const swept = await resultsOf('--learners', 'pa1', '--sweep', 'gamma=0.01,10', '--chart', chart);
  expect(swept.map(([gamma]) => gamma)).toEqual([0.01, 10]);
  expect(swept).toEqual(await resultsOf('--learners', 'pa1:gamma=0.01,pa1:gamma=10'));
  expect(readFileSync(chart, 'utf8')).toMatch(/gamma swept.*Gamma \(log scale\)/s);
});

test.each([
  [['--sweep', 'eta=1,2'], 'These learners take gamma, budget.'],
  [['sample:spirals', '--test', 'sample:rings'], '2 data sets and 1 test file'],
  [['sample:rings'], 'given twice'],
  [['--chart', 'a.pdf', '--chart-panel', 'ranks'], 'no chart called "ranks"'],
])('compare refuses %j', async (flags, cause) => {
  expect(await cli(['compare', 'sample:rings', '--learners', 'rbp', ...flags])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});
