import { expect, test } from 'vitest';
import { summariseBenchmark } from '../../app/studies/benchmark.ts';
import { joinCommands } from '../../app/studies/kinds/benchmark.ts';
import { fileWith } from '../support/files.ts';
import { configFor, openWorkbench } from '../support/workbench.ts';

const LEARNERS = ['perceptron', { name: 'rbp', parameters: { budget: 10 } }];

const resultOf = ({ status, kernel, mistakes, size, test }) => ({ status, kernel, mistakes, size, test });

const benchmarkOn = ([first, ...others], settings) =>
  configFor(first, LEARNERS, {
    kind: 'benchmark',
    moreData: others.map((datasetId) => ({ datasetId, testId: null })),
    ...settings,
  });

test('each data set gets what a comparison on it alone would, and one that cannot run is left out', async () => {
  const { call, sample, importFile, settled, textOf } = openWorkbench();
  const lone = await importFile(fileWith('lone.svm', '1 1:1\n1 1:2\n1 1:3\n'));
  const ids = [lone.id, await sample('rings:200'), await sample('spirals:300')];
  const settings = { tune: true, metric: 'auc', test: { kind: 'folds', folds: 2 } };
  const benchmark = await settled(await call('experiments.start', { config: benchmarkOn(ids, settings) }));
  const alone = await settled(
    await call('experiments.start', { config: configFor(ids[2], LEARNERS, settings) }),
  );
  const part = await call('experiments.get', { id: benchmark.parts[2].id });
  expect(part.runs.map(resultOf)).toEqual(alone.runs.map(resultOf));

  // A higher AUC is the better one.
  expect(summariseBenchmark(benchmark)).toMatchObject({
    ranked: 2,
    ranking: { averageRanks: [1, 2] },
    datasets: [
      { omission: expect.stringContaining('only one class') },
      { omission: null },
      { omission: null },
    ],
  });
  const exported = async (format) => textOf(await call('experiments.export', { id: benchmark.id, format }));
  expect(await exported('table-markdown')).toMatch(
    /Rings.*\| \*\*0\.\d+ ± .*Average rank.*leaves out lone\.svm.*Holm/s,
  );
  expect(await exported('table-latex')).toMatch(/\\midrule\s+Average rank +& +\\textbf\{1\.00\}/);
  expect(await exported('report')).toMatch(
    /<svg.*CD = 1\.39.*Friedman.*class="best".*lone\.svm is left out/s,
  );
  const rowsOf = async (format) => (await exported(format)).trim().split('\n').length - 1;
  expect([await rowsOf('table-csv'), await rowsOf('curves-csv')]).toEqual([4, 8]);
});

test('a benchmark goes on after a quit, to the same results, and is deleted with any of its data sets', async () => {
  const first = openWorkbench();
  const ids = [await first.sample('rings:200'), await first.sample('spirals:300')];
  const config = benchmarkOn(ids, { repeats: 3 });
  const whole = await first.settled(await first.call('experiments.start', { config }));
  const { id } = await first.call('experiments.start', { config });
  await first.workbench.close();

  const { call, settled } = openWorkbench(first.file);
  const cut = await call('experiments.get', { id });
  expect([cut.status, summariseBenchmark(cut).ranked]).toEqual(['interrupted', 0]);
  await call('experiments.resume', { id });
  const resultsOf = ({ status, parts }) => [status, parts.map(({ runs }) => runs.map(resultOf))];
  expect(resultsOf(await settled({ id }))).toEqual(resultsOf(whole));

  expect((await call('datasets.dependents', { id: ids[1] })).experiments).toContain(whole.name);
  await call('datasets.delete', { id: ids[1] });
  expect([await call('experiments.list'), await call('models.list')]).toEqual([[], []]);
});

test('cancelling a paused benchmark cancels its comparisons', async () => {
  const { call, sample } = openWorkbench();
  const config = benchmarkOn([await sample('rings'), await sample('spirals')], { slowMotion: true });
  const { id } = await call('experiments.start', { config });
  const statuses = async () => (await call('experiments.list')).map(({ status }) => status);
  await call('experiments.pause', { id });
  expect(await statuses()).toEqual(Array(3).fill('paused'));
  await call('experiments.cancel', { id });
  expect(await statuses()).toEqual(Array(3).fill('cancelled'));
});

test('commands join where they differ in their files alone', () => {
  const [a, b] = [
    String.raw`budgetron compare 'it'\''s a.csv' --learners rbp --test a.t`,
    'budgetron compare b --learners rbp --test b.t',
  ];
  expect(joinCommands([a, b])).toBe(
    String.raw`budgetron compare 'it'\''s a.csv' b --test a.t --test b.t --learners rbp`,
  );
  expect(joinCommands([a, `${b} --label y`]).split('\n')).toEqual([a, `${b} --label y`]);
});
