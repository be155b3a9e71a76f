// Runs the real main process and preload, with the real workbench, on the stand-in.
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import { standIn } from './stand-in.ts';

/** Stops just before the app is ready. */
export async function load({ folder = scratchFolder(), args = [], isFirst = true } = {}) {
  const desktop = standIn(folder, { isFirst });
  const workspace = path.join(folder, 'workspace.sqlite');
  vi.resetModules();
  vi.doMock('electron', () => desktop.electron);
  const { argv } = process;
  process.argv = ['budgetron', '--no-first-run', '--workspace', workspace, ...args];
  await import('../../main/electron/main.ts').finally(() => (process.argv = argv));
  await import('../../main/electron/preload.ts');
  return { ...desktop, ...desktop.electron, folder, workspace, bridge: desktop.world.budgetron };
}

export async function launch(options = {}) {
  const desktop = await load(options);
  options.beforeReady?.(desktop);
  desktop.becomeReady();
  const window = await vi.waitUntil(() => desktop.windows[0]);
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
