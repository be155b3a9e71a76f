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

/** The built renderer in Chromium, against real workers and a real database. */
export async function openWindow({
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
  const browser = await chromium.launch({ executablePath: findChromium(), args: [...OFFLINE, LEAN] });
  const page = await browser.newPage({ viewport, colorScheme });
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
      await Promise.all([browser.close(), server.stop()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
