/* eslint-disable no-empty-pattern -- Vitest reads a fixture's needs from its first parameter. */
import { expect, test as plainTest } from 'vitest';
import { startProgram } from '../support/program.ts';
import { launchBrowser } from '../support/window.ts';
import { userOf } from './user.ts';

/** Long enough for a slow machine that runs other tests too. */
const PATIENCE_MS = 40_000;

/** Collects script errors, blocked resources and requests to another origin. */
function faultsOf(page) {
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
  return faults;
}

const closing =
  (open) =>
  async ({}, { onCleanup }) => {
    const resource = await open();
    onCleanup(() => resource.close());
    return resource;
  };

/** The tests of a process take turns at one browser and one program. Each gets a new page and an empty workspace. */
export const test = plainTest
  .extend('browser', { scope: 'worker' }, closing(launchBrowser))
  .extend('sharedProgram', { scope: 'worker' }, closing(startProgram))
  .extend('program', async ({ sharedProgram, onTestFailed }) => {
    // A test that fails halfway may leave an import under way.
    onTestFailed(() => sharedProgram.stop());
    await sharedProgram.empty();
    return sharedProgram;
  })
  .extend('user', async ({ browser, program }, { onCleanup }) => {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, reducedMotion: 'reduce' });
    page.setDefaultTimeout(PATIENCE_MS);
    const faults = faultsOf(page);
    onCleanup(async () => {
      await page.context().close();
      expect(faults).toEqual([]);
    });
    await page.goto(await program.start());

    async function restart(signal) {
      await program.stop(signal);
      await page.goto('about:blank');
      await page.goto(await program.start());
    }
    return { ...userOf(page), restart };
  });

/** For a test that needs flags, or a workspace that was never used. `test.override` would outlast its file. */
export const withOwnProgram = (...args) =>
  test.extend(
    'program',
    closing(() => startProgram({ args })),
  );

/** A page's script that gives it `announce`, which delivers an event as if main had sent it. */
export function letTestAnnounce() {
  globalThis.EventSource = class extends globalThis.EventSource {
    constructor(url) {
      super(url);
      globalThis.announce = (event) => this.onmessage({ data: JSON.stringify(event) });
    }
  };
}
