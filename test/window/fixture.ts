import { expect, test as plainTest } from 'vitest';
import { openWindow } from '../support/window.ts';
import { userOf } from './user.ts';

/** Long enough for a slow machine that runs other tests too. */
const PATIENCE_MS = 40_000;

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS / 2 });

/** Each test has a fresh workspace, and fails on a script error, a blocked resource or a request to another origin. */
export const test = plainTest.extend({
  // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
  async user({}, use) {
    const { page, close, ...program } = await openWindow();
    page.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on('request', (request) => {
      const home = request.isNavigationRequest() ? 'http://127.0.0.1:' : `${new URL(page.url()).origin}/`;
      if (!request.url().startsWith(home)) faults.push(`A request for ${request.url()}`);
    });
    // The first load came before anyone was listening.
    await page.reload();
    await use({ ...userOf(page), ...program });
    await close();
    expect(faults).toEqual([]);
  },
});
