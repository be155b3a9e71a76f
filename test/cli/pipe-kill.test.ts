import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cliJson, startCli } from '../support/cli.ts';
import { fixture } from '../support/files.ts';
import { newWorkspace, openWorkbench } from '../support/workbench.ts';

test('a pipe that is killed while it waits leaves a checkpoint, which ends in the model of the rows so far', async () => {
  const [file, rows] = [newWorkspace(), readFileSync(fixture('checker.svm'))];
  const flags = ['--learner', 'rbp', '--gamma', 4];
  const { call, settled } = openWorkbench(file);
  const { child, exited } = startCli(['train', '-', ...flags, '--workspace', file]);
  child.stdin.write(rows);
  const latest = async () =>
    (await Promise.all((await call('experiments.list')).map(({ id }) => call('experiments.get', { id }))))[0];
  await expect.poll(async () => (await latest())?.runs[0].examples).toBe(3000);
  child.kill('SIGKILL');
  await exited;

  await expect.poll(async () => (await latest()).status).toBe('interrupted');
  await call('experiments.resume', { id: (await latest()).id });
  const [{ status, mistakes, modelId }] = (await settled(await latest())).runs;
  expect([status, modelId, mistakes]).toEqual([
    'finished',
    1,
    (await cliJson(['train', '-', ...flags], { input: rows })).mistakes,
  ]);
});
