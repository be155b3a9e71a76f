// Runs the real main process and preload, with the real workbench, on the stand-in.
import { EventEmitter } from 'node:events';
import path from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import { standIn } from './stand-in.ts';

// The built worker starts several times as fast as its source.
vi.mock('../../main/workbench/locations.ts', async (original) => ({
  ...(await original()),
  defaultWorkerFile: () => new URL('../../dist/main/worker.js', import.meta.url),
}));

/** Stops just before the app is ready. */
export async function load({ folder = scratchFolder(), args = [], isFirst = true } = {}) {
  const desktop = standIn(folder, { isFirst });
  const workspace = path.join(folder, 'workspace.sqlite');
  // The app's signal handlers must not take over those of the test runner.
  const signals = new EventEmitter();
  const listening = vi
    .spyOn(process, 'on')
    .mockImplementation((name, listener) => signals.on(name, listener));
  onTestFinished(() => listening.mockRestore());
  vi.resetModules();
  vi.doMock('electron', () => desktop.electron);
  const { argv } = process;
  process.argv = ['budgetron', '--no-first-run', '--workspace', workspace, ...args];
  await import('../../main/electron/main.ts').finally(() => (process.argv = argv));
  await import('../../main/electron/preload.ts');
  return { ...desktop, ...desktop.electron, folder, workspace, signals, bridge: desktop.world.budgetron };
}

export async function launch(options = {}) {
  const desktop = await load(options);
  options.beforeReady?.(desktop);
  desktop.becomeReady();
  await expect.poll(() => desktop.windows.length).toBe(1);
  const [window] = desktop.windows;
  onTestFinished(() => {
    if (!window.isDestroyed()) window.destroy();
    return desktop.exited;
  });
  return {
    ...desktop,
    window,
    listen() {
      const events = [];
      desktop.bridge.subscribe((event) => events.push(event));
      return events;
    },
    async call(name, input = {}) {
      const outcome = await desktop.bridge.call(name, input);
      if (!outcome.ok) throw new Error(outcome.failure.message);
      return outcome.value;
    },
    menuItem(label) {
      const flatten = (items) => items.flatMap((item) => [item, ...flatten(item.submenu ?? [])]);
      return flatten(desktop.Menu.setApplicationMenu.mock.lastCall[0]).find((item) => item.label === label);
    },
  };
}
