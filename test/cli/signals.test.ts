import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, openSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { builtCli, cli, startCli } from '../support/cli.ts';
import { withTemporaryFolder } from '../support/disk.ts';
import { scratchFile, scratchFolder } from '../support/files.ts';

test('a missing temporary folder is named, with the remedy', async () => {
  const env = withTemporaryFolder(scratchFile('gone'));
  const { status, stderr } = await cli(['train', 'sample:rings'], { env });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/temporary folder .*gone does not exist. Set/)]);
});

test.runIf(existsSync('/dev/full'))('a full standard output is named', () => {
  const { status, stderr } = spawnSync(process.execPath, [builtCli, 'learners'], {
    stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('standard output: the disk is full')]);
});

describe.skipIf(process.platform === 'win32')('one SIGTERM', () => {
  test('ends even a command that is blocked on a pipe which nobody writes to, and nothing is left', async () => {
    const [temporary, fifo] = [scratchFolder(), scratchFile('fifo')];
    execFileSync('mkfifo', [fifo]);
    const { child, exited } = startCli(['train', fifo], { env: withTemporaryFolder(temporary) });
    await expect.poll(() => readdirSync(temporary)).toHaveLength(1);
    await new Promise((resolve) => setTimeout(resolve, 1000));
    child.kill('SIGTERM');
    expect((await exited).status).not.toBe(0);
    expect(readdirSync(temporary)).toEqual([]);
  });
});
