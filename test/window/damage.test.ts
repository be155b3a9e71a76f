import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';
import { fixture } from '../support/files.ts';
import { test } from './fixture.ts';

test('a damaged data set is mended by its own file, and by no other', async ({ user, program }) => {
  await user.importFirst(fixture('clean.csv'));
  new Sqlite(program.workspace).exec('UPDATE blob_parts SET checksum = 1').close();
  await user.goTo('Datasets');
  await user.link('clean.csv').click();
  async function importAgain(name, notice) {
    await user.chooseFile(() => user.button('Import it again…').click(), fixture(name));
    await user.confirmImport();
    await user.region('Notices').getByText(notice).waitFor();
  }
  await importAgain('gaps.csv', 'Imported “gaps.csv” as a data set of its own.');
  await importAgain('clean.csv', 'Mended “clean.csv”.');
  expect(await user.rowsOf('First rows')).toHaveLength(10);
  expect(await user.alert.count()).toBe(0);
});
