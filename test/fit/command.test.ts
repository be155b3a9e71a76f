import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli, cliJson } from '../support/cli.ts';
import { fileWith, scratchFile } from '../support/files.ts';
import { ringTable } from './tables.ts';

const fileOf = (settings) => fileWith('ring.csv', ringTable(settings));

test('a fit beats its baselines, finds the columns that matter, and saves a model that goes on', async () => {
  const [data, held] = [fileOf(), fileOf({ seed: 2 })];
  const [model, later, chart] = ['model', 'later', 'chart.svg'].map((name) => scratchFile(name));
  const fitted = await cliJson([
    'fit',
    data,
    '--test',
    held,
    '--budget',
    16,
    '--save',
    model,
    '--chart',
    chart,
  ]);
  expect(fitted).toMatchObject({
    learner: 'fit',
    label: 'kind',
    examples: 300,
    supportSize: 16,
    warnings: [],
  });
  expect(fitted.test.metrics.error).toBeLessThan(0.06);
  expect(fitted.baselines.logistic.error).toBeGreaterThan(0.15);
  expect(fitted.baselines.commonest.auc).toBe(0.5);
  const useful = fitted.importance.slice(0, 3).filter(({ isUseful }) => isUseful);
  expect(useful.map(({ column }) => column).sort()).toEqual(['a', 'b', 'plan']);
  expect(fitted.importance.at(-1).isUseful).toBe(false);
  expect(readFileSync(chart, 'utf8')).toContain('colour');
  expect((await cliJson(['evaluate', model, held])).metrics).toEqual(fitted.test.metrics);

  // The new rows cover a third of the plane, and bring a plan that was never seen.
  const news = { plans: ['basic', 'vip'], keep: ({ a }) => a > 0.3 };
  const continued = await cliJson([
    'train',
    fileOf({ ...news, seed: 3 }),
    '--resume',
    model,
    '--save',
    later,
  ]);
  expect(continued).toMatchObject({ examples: 600, supportSize: 16, mistakes: null });
  const errorOn = async (file, rows) => (await cliJson(['evaluate', file, rows])).metrics.error;
  const newRows = fileOf({ ...news, seed: 4 });
  expect(await errorOn(later, newRows)).toBeLessThan((await errorOn(model, newRows)) / 2);
  expect(await errorOn(later, held)).toBeLessThan(0.12);

  const refused = await cli(['export', model, '--format', 'libsvm', '--out', `${model}.txt`]);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('Export it as ONNX instead') });
});

test('a cross-validation tests every row once, and a cost sets the threshold', async () => {
  const flags = ['--folds', 2, '--budget', 4, '--miss-cost', 3, '--positive', 'in', '--without', 'noise'];
  const {
    test: tested,
    threshold,
    importance,
    examples,
    warnings,
  } = await cliJson(['fit', fileOf({ rows: 60 }), ...flags, '--memory-limit', 1]);
  expect(warnings[0]).toMatch(/^--memory-limit has no effect on fit/);
  expect([tested.examples, examples, threshold]).toEqual([60, 60, 0.25]);
  expect(tested.metrics.cost).toBeGreaterThanOrEqual(tested.errors);
  expect(importance.map(({ column }) => column).sort()).toEqual(['a', 'b', 'colour', 'plan']);
});

test.for([
  [{ rows: 9 }, [], 'needs 10 rows or more'],
  [{}, ['--without', 'size'], 'no column called "size"'],
  [{}, ['--budget', 0], 'budget must be a whole number'],
])('a fit that cannot work says why: %j %j', async ([settings, flags, reason]) => {
  expect(await cli(['fit', fileOf(settings), ...flags])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(reason),
  });
});
