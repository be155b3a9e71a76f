// No command destroys a file that it needs, or lets a file's text steer the terminal.
import { spawnSync } from 'node:child_process';
import { existsSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { builtCli, cli, cliJson } from '../support/cli.ts';
import { scratchFolder } from '../support/files.ts';

const TABLE = `x,y\n${'1,\x1b[2Jred\n5,blue\n'.repeat(20)}`;

async function trained() {
  const cwd = scratchFolder();
  writeFileSync(path.join(cwd, 'in.csv'), TABLE);
  await cliJson(['train', 'in.csv', '--save', 'm'], { cwd });
  return cwd;
}

test('a file that comes in on standard input is not written over', async () => {
  const cwd = await trained();
  const file = path.join(cwd, 'in.csv');
  const args = [builtCli, 'predict', 'm', '-', '--out', 'in.csv'];
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd,
    stdio: [openSync(file)],
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining('this command reads it')]);
  expect(readFileSync(file, 'utf8')).toBe(TABLE);
});

test('a model is not saved over a workspace that does not exist yet', async () => {
  const cwd = scratchFolder();
  const { status, stderr } = await cli(['train', 'sample:rings', '--workspace', 'x', '--save', './x'], {
    cwd,
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining('it would be lost')]);
  expect(existsSync(path.join(cwd, 'x'))).toBe(false);
});

test('predict spells out the escape characters of a class, and keeps its own tabs', async () => {
  const { stdout } = await cli(['predict', 'm', 'in.csv', '--scores'], { cwd: await trained() });
  expect(stdout).toMatch(/^\\u001b\[2Jred\t\S+\t\S+\nblue\t/);
  expect(stdout).not.toContain('\x1b');
});
