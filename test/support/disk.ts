import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';

/** All the files in a folder and below it. */
export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name));

export const bytesIn = (folder) =>
  filesIn(folder).reduce((total, file) => total + (statSync(file, { throwIfNoEntry: false })?.size ?? 0), 0);

/** The environment of a process that has this folder for its temporary files. */
export const withTemporaryFolder = (folder) => ({
  ...process.env,
  TMPDIR: folder,
  TEMP: folder,
  TMP: folder,
});
