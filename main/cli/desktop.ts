// Starting the Electron window from the command line, where that is possible.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { tell } from './terminal.ts';

const DOWNLOAD_TIMEOUT_MS = 300_000;
/** A window that fails sooner than this never opened. */
const START_MS = 10_000;
/** The window's status once it has told the user why their workspace cannot be opened. */
const REFUSED_WORKSPACE = 2;
/** Two folders above the bundle. */
const APP_FOLDER = path.resolve(import.meta.dirname, '../..');

export function hasDisplay(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
  return process.platform === 'linux' ? Boolean(DISPLAY || WAYLAND_DISPLAY) : !SSH_CONNECTION;
}

/** Importing `electron` would do the same, but with no time limit on the download and no way to fall back. */
function findElectron(): string | undefined {
  let folder: string;
  try {
    folder = path.dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
  const pointer = path.join(folder, 'path.txt');
  if (!existsSync(pointer)) {
    tell('Fetching Electron, which happens once. To do without it, start with --browser.');
    spawnSync(process.execPath, [path.join(folder, 'install.js')], {
      stdio: 'ignore',
      timeout: DOWNLOAD_TIMEOUT_MS,
    });
  }
  const binary = existsSync(pointer) && path.join(folder, 'dist', readFileSync(pointer, 'utf8').trim());
  return binary && existsSync(binary) ? binary : undefined;
}

/** Waits until the window is closed, or says why there can be none. */
export async function runDesktop(workspace: string): Promise<string | undefined> {
  if (!hasDisplay()) return 'There is no display for the desktop window';
  const electron = findElectron();
  if (!electron) return 'Electron’s binary is not installed';
  const start = performance.now();
  // Editors built on Electron set this variable in their terminals.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(electron, [APP_FOLDER, `--workspace=${path.resolve(workspace)}`], {
    stdio: 'inherit',
    env,
  });
  const [code] = (await once(child, 'exit').catch(() => [1])) as [number | null];
  if (code !== 0 && code !== REFUSED_WORKSPACE && performance.now() - start < START_MS)
    return 'Electron could not start';
  process.exitCode = code ?? 1;
  return undefined;
}
