// Finding and starting Electron, with scripts in place of its installer and its binary.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { findElectron } from '../../main/cli/electron-binary.ts';
import { startCli } from '../support/cli.ts';
import { scratchFolder } from '../support/files.ts';

function packageWith(installer) {
  const folder = scratchFolder();
  const prelude = `const fs = require('fs'); process.chdir(__dirname); fs.appendFileSync('tries', '.');`;
  writeFileSync(path.join(folder, 'install.js'), prelude + installer);
  vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', '');
  return { folder, read: (name) => readFileSync(path.join(folder, name), 'utf8') };
}

function openWith(script) {
  const folder = scratchFolder();
  writeFileSync(path.join(folder, 'electron'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  // With only this folder on the PATH, no browser can be opened in the window's place.
  const env = { DISPLAY: 'none', ELECTRON_OVERRIDE_DIST_PATH: folder, PATH: folder };
  const started = startCli(['--workspace', path.join(folder, 'workspace.sqlite')], { env });
  return { folder, ...started };
}

describe.skipIf(process.platform !== 'linux')('Electron', () => {
  test('is downloaded once, through the proxy that npm knows', () => {
    for (const name of ['https_proxy', 'HTTPS_PROXY']) vi.stubEnv(name, undefined);
    vi.stubEnv('npm_config_https_proxy', 'the-proxy');
    const { folder, read } = packageWith(`
      fs.mkdirSync('dist');
      fs.writeFileSync('dist/electron', process.env.ELECTRON_GET_USE_PROXY + ' ' + process.env.HTTPS_PROXY);
      fs.writeFileSync('path.txt', 'electron');`);
    for (let start = 0; start < 2; start++)
      expect(findElectron(folder)).toEqual({ binary: path.join(folder, 'dist/electron') });
    expect([read('tries'), read('dist/electron')]).toEqual(['.', '1 the-proxy']);
  });

  test('is not downloaded again after a failure, until the user asks', () => {
    const { folder, read } = packageWith('process.exit(1);');
    findElectron(folder);
    const [, marker] = /delete (.+)\)/.exec(findElectron(folder).obstacle);
    expect(read('tries')).toBe('.');
    rmSync(marker);
    findElectron(folder);
    expect(read('tries')).toBe('..');
  });

  test('that aborts on its sandbox helper gets the remedy, and the browser takes over', async () => {
    const { child, output, exited, folder } = openWith(
      'echo "FATAL: The SUID sandbox helper binary was found, but is not configured correctly." >&2; exit 133',
    );
    await expect.poll(() => output.stdout).toContain('Budgetron is at');
    child.kill();
    const { stderr, status } = await exited;
    expect(stderr).toMatch(/^FATAL/);
    expect(stderr).toContain(`sudo chmod 4755 '${path.join(folder, 'chrome-sandbox')}'`);
    expect(status).toBe(0);
  });

  test('is stopped along with the command', async () => {
    const { child, output, exited, folder } = openWith(
      `trap ': > "$PATH/saved"; exit 0' TERM; echo open; while :; do /bin/sleep 0.05; done`,
    );
    await expect.poll(() => output.stdout).toBe('open\n');
    child.kill();
    expect(await exited).toMatchObject({ status: 0, stdout: 'open\n' });
    expect(existsSync(path.join(folder, 'saved'))).toBe(true);
  });
});
