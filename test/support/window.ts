import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium } from './chromium.js';
import { startServer } from './cli.ts';
import { withTemporaryFolder } from './disk.ts';

const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

/** Chromium would spend half of each launch on pages of its own that no test sees. */
const LEAN =
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess,PaintHolding';

export const launchBrowser = () =>
  chromium.launch({ executablePath: findChromium(), args: [...OFFLINE, LEAN] });

/**
 * The built renderer in Chromium, against real workers and a real database.
 * In a `sharedBrowser` the page has storage of its own. `beforeLoad` gets the page while it is still blank.
 */
export async function openWindow({
  sharedBrowser,
  beforeLoad,
  workspace,
  viewport = { width: 1400, height: 900 },
  colorScheme = 'light',
  args = [],
} = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'budgetron-test-'));
  workspace ??= path.join(folder, 'data', 'workspace.sqlite');
  const temporaryFolder = mkdtempSync(path.join(folder, 'temporary-'));
  const start = () => startServer(workspace, { env: withTemporaryFolder(temporaryFolder) }, args);
  const starting = start();
  const browser = sharedBrowser ?? (await launchBrowser());
  const page = await browser.newPage({ viewport, colorScheme });
  await beforeLoad?.(page);
  let server = await starting;
  await page.goto(server.url);
  return {
    page,
    workspace,
    temporaryFolder,
    stop: (signal) => server.stop(signal),
    /** Quits the product, by SIGKILL for a crash, and opens it again on the same workspace. */
    async restart(signal) {
      await server.stop(signal);
      await page.goto('about:blank');
      server = await start();
      await page.goto(server.url);
    },
    async close() {
      await Promise.all([(sharedBrowser ? page.context() : browser).close(), server.stop()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
