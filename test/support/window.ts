import { chromium } from 'playwright-core';
import { findChromium } from './chromium.js';
import { startProgram } from './program.ts';

const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

/** Chromium would spend half of each launch on pages of its own that no test sees. */
const LEAN =
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess,PaintHolding';

export const launchBrowser = async () =>
  chromium.launch({ executablePath: await findChromium(), args: [...OFFLINE, LEAN] });

/** The built renderer in a Chromium of its own, against real workers and a real database. */
export async function openWindow({
  workspace,
  args,
  viewport = { width: 1400, height: 900 },
  colorScheme = 'light',
} = {}) {
  const [browser, program] = await Promise.all([launchBrowser(), startProgram({ workspace, args })]);
  const page = await browser.newPage({ viewport, colorScheme });
  await page.goto(await program.start());
  return { page, close: () => Promise.all([browser.close(), program.close()]) };
}
