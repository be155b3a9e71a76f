import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

export const root = path.resolve(import.meta.dirname, '../..');

export const fixture = (name) => path.join(root, 'test/fixtures', name);

/** A public data set, which is not part of the repository; null where it is absent. */
export function publicData(name) {
  const file = path.join(process.env.BUDGETRON_DATA ?? path.join(root, '../shared/data'), name);
  return existsSync(file) ? file : null;
}

/** A folder that lasts for the running test. */
export function scratchFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), 'budgetron-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A place for a file, in a scratch folder of its own. */
export const scratchFile = (name) => path.join(scratchFolder(), name);

export function fileWith(name, contents) {
  const file = scratchFile(name);
  writeFileSync(file, contents);
  return file;
}
