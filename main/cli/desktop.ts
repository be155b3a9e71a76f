// Starting the Electron window from the command line, where that is possible.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { finished } from 'node:stream/promises';
import { findElectron } from './electron-binary.ts';
import { onInterrupt } from './signals.ts';
import { tell } from './terminal.ts';

/** A window that fails sooner than this never opened. */
const START_MS = 10_000;
/** Electron's helper processes may hold its standard error open after it has ended. */
const LAST_WORDS_MS = 500;
/** The window's status once it has told the user why their workspace cannot be opened. */
const REFUSED_WORKSPACE = 2;
/** Two folders above the bundle. */
const APP_FOLDER = path.resolve(import.meta.dirname, '../..');

export function hasDisplay(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
  return process.platform === 'linux' ? Boolean(DISPLAY || WAYLAND_DISPLAY) : !SSH_CONNECTION;
}

/** Where user namespaces are denied, as on Ubuntu 24.04, Chromium's sandbox needs a helper that root owns. */
function sandboxRemedy(electron: string): string {
  const helper = `'${path.join(path.dirname(electron), 'chrome-sandbox').replaceAll("'", "'\\''")}'`;
  return `For the desktop window, set up Electron’s sandbox once:\n  sudo chown root:root ${helper}\n  sudo chmod 4755 ${helper}`;
}

/** Waits until the window is closed, or says why there can be none. */
export async function runDesktop(workspace: string, plugins: string[] = []): Promise<string | undefined> {
  if (!hasDisplay()) return 'There is no display for the desktop window';
  const search = findElectron();
  if ('obstacle' in search) return search.obstacle;
  const start = performance.now();
  const seen = { sandboxFault: false, interrupt: false };
  // Before the window starts, since a signal in between would end this process alone.
  const stopListening = onInterrupt(
    () => {
      seen.interrupt = true;
      // On Windows the console tells the child itself, and `kill` would end it before it has saved.
      if (process.platform !== 'win32') child.kill();
    },
    () => child.kill('SIGKILL'),
  );
  const child = spawn(
    search.binary,
    [
      APP_FOLDER,
      `--workspace=${path.resolve(workspace)}`,
      ...plugins.map((file) => `--plugin=${path.resolve(file)}`),
    ],
    {
      stdio: ['ignore', 'inherit', 'pipe'],
      // Editors built on Electron set this variable in their terminals.
      env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    },
  );
  child.stderr.on('data', (text: Buffer) => {
    seen.sandboxFault ||= /SUID sandbox helper|No usable sandbox/.test(text.toString());
    process.stderr.write(text);
  });
  const [code] = (await once(child, 'exit').catch(() => [1])) as [number | null];
  stopListening();
  if (code === 0 || code === REFUSED_WORKSPACE || seen.interrupt || performance.now() - start > START_MS) {
    process.exitCode = code ?? 1;
    return undefined;
  }
  await finished(child.stderr, { signal: AbortSignal.timeout(LAST_WORDS_MS) }).catch(() => undefined);
  if (seen.sandboxFault) tell(sandboxRemedy(search.binary));
  return 'Electron could not start';
}
