import { expect } from 'vitest';
import { fixture } from '../support/files.ts';

/** The smoke test's steps. A window test takes them in Chromium too, so they stay right where Electron is absent. */
export async function importTrainExportRestart(user, restart) {
  await user.importFirst(fixture('clean.csv'));
  await user.run();
  const results = await user.rowsOf('Results');
  const address = new URL(user.page.url()).hash;

  const { bytes } = await user.exported(user.button('Export both charts'), 'SVG');
  expect(bytes.toString()).toContain('Online mistakes');

  const returning = await restart();
  await returning.page.locator(`a[href="${address}"]`).first().click();
  expect(await returning.rowsOf('Results')).toEqual(results);
}
