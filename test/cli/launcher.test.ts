// The launcher's part on a Node that is too old, where it runs the command as a child.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { root, scratchFolder } from '../support/files.ts';

/** Settles once the child has read more of an endless pipe than the pipe can hold. */
async function startTraining() {
  const folder = scratchFolder();
  const model = path.join(folder, 'model.budgetron');
  const args = ['train', '-', '--learner', 'rbp', '--budget', '5', '--save', model];
  const script = `
    import { relaunch } from '${pathToFileURL(path.join(root, 'main/launch/relaunch.js'))}';
    relaunch(process.execPath, ${JSON.stringify(args)});`;
  const source = spawn('sh', ['-c', 'yes "1 1:1\n2 2:1" | head -n 400000; echo >&2; exec sleep 60']);
  const launcher = spawn(process.execPath, ['--input-type=module', '--eval', script], {
    stdio: [source.stdout, 'ignore', 'pipe'],
    env: { ...process.env, TMPDIR: folder },
  });
  // The child holds this pipe too, so it ends only when both have gone.
  const ended = Promise.all([once(launcher, 'exit'), text(launcher.stderr)]).finally(() => source.kill());
  await once(source.stderr, 'data');
  return { launcher, model, ended };
}

describe.skipIf(process.platform === 'win32')('the launcher', () => {
  test.each(['SIGINT', 'SIGKILL'])('on %s leaves no child behind, and the model is saved', async (signal) => {
    const { launcher, model, ended } = await startTraining();
    const start = performance.now();
    launcher.kill(signal);
    await ended;
    // The pipe itself would end after a minute.
    expect(performance.now() - start).toBeLessThan(30_000);
    expect(existsSync(model)).toBe(true);
  });

  test('says so when its child is killed', async () => {
    const { launcher, ended } = await startTraining();
    process.kill(Number(execFileSync('pgrep', ['-P', String(launcher.pid)])), 'SIGKILL');
    const [[status], stderr] = await ended;
    expect([status, stderr]).toEqual([1, expect.stringMatching(/killed by SIGKILL.*out of memory/)]);
  });
});
