// Finds Electron's binary, and downloads it once. Importing `electron` would try again at every start, and ignore proxies.
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { tell } from './terminal.ts';

const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

export type Search = { binary: string } | { obstacle: string };

const binaryIn = (folder: string) => path.join(folder, EXECUTABLES[process.platform] ?? 'electron');

function packageFolder(): string | undefined {
  try {
    return path.dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

function download(folder: string): void {
  tell('Downloading Electron, which happens once. To do without it, start with --browser.');
  const { env } = process;
  const proxy = env.https_proxy || env.HTTPS_PROXY || env.npm_config_https_proxy || env.npm_config_proxy;
  spawnSync(process.execPath, [path.join(folder, 'install.js')], {
    stdio: ['ignore', 2, 2],
    env: { ...env, ELECTRON_GET_USE_PROXY: '1', HTTPS_PROXY: proxy },
  });
}

export function findElectron(folder = packageFolder()): Search {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    const binary = binaryIn(override);
    return existsSync(binary)
      ? { binary }
      : { obstacle: `ELECTRON_OVERRIDE_DIST_PATH is set, but there is no ${binary}` };
  }
  if (!folder) return { obstacle: 'Electron’s binary is not installed' };
  const binary = binaryIn(path.join(folder, 'dist'));
  // The installer writes path.txt last.
  const isInstalled = () => existsSync(binary) && existsSync(path.join(folder, 'path.txt'));
  const failure = path.join(folder, 'download-failed');
  if (!isInstalled() && !existsSync(failure)) download(folder);
  if (isInstalled()) return { binary };
  try {
    writeFileSync(failure, '');
  } catch {
    return { obstacle: `Electron cannot be installed in ${folder}` };
  }
  return { obstacle: `Electron could not be downloaded (to try again, delete ${failure})` };
}
