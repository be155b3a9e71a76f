import { expect, test as plainTest } from 'vitest';
import { launchBrowser, openWindow } from '../support/window.ts';
import { userOf } from './user.ts';

/** Long enough for a slow machine that runs other tests too. */
const PATIENCE_MS = 40_000;

function watchForFaults(page, faults) {
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
  );
  page.on('request', (request) => {
    const home = request.isNavigationRequest() ? 'http://127.0.0.1:' : `${new URL(page.url()).origin}/`;
    if (!request.url().startsWith(home)) faults.push(`A request for ${request.url()}`);
  });
}

/** Each test has a fresh workspace, and fails on a script error, a blocked resource or a request to another origin. */
export const test = plainTest
  // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
  .extend('sharedBrowser', { scope: 'worker' }, async ({}, { onCleanup }) => {
    const browser = await launchBrowser();
    onCleanup(() => browser.close());
    return browser;
  })
  .extend('serverArgs', () => [])
  .extend('user', async ({ sharedBrowser, serverArgs }, { onCleanup }) => {
    const faults = [];
    const { page, close, ...program } = await openWindow({
      sharedBrowser,
      args: serverArgs,
      beforeLoad: (page) => watchForFaults(page, faults),
    });
    page.setDefaultTimeout(PATIENCE_MS);
    onCleanup(async () => {
      await close();
      expect(faults).toEqual([]);
    });
    return { ...userOf(page), ...program };
  });
