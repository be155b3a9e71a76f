// What a process keeps in the system's temporary folder. Each entry is named after its process, so that the next
// start can remove what a killed one left.
import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import path from 'node:path';

/** Machines and containers may share a temporary folder, and cannot see each other's processes. */
const PREFIX = `budgetron-${createHash('sha1').update(hostname()).digest('hex').slice(0, 8)}-`;

const newName = () => `${PREFIX}${process.pid}-${randomUUID()}`;
const partialIn = (folder: string, name: string) => path.join(folder, `.${name}.partial`);

/** A folder that only this user can read. */
export function makeScratchFolder(): string {
  const folder = path.join(tmpdir(), newName());
  try {
    mkdirSync(folder, { mode: 0o700 });
    return folder;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const variable = process.platform === 'win32' ? 'TEMP' : 'TMPDIR';
    const fault = code === 'ENOENT' ? 'does not exist' : `cannot be written (${code})`;
    throw new Error(`The temporary folder ${tmpdir()} ${fault}. Set ${variable} to another.`, {
      cause: error,
    });
  }
}

/** For tidying up and the like. */
export function ignoreErrors(work: () => void): void {
  try {
    work();
  } catch {
    // It is never worth the failure of the user's work.
  }
}

/** A name for a file that is written in that folder and then renamed. Call `remove` afterwards, in any case. */
export function partialFile(folder: string): { path: string; remove(): void } {
  const name = newName();
  const note = path.join(tmpdir(), name);
  // The note leads the next start to the file, should this process be killed.
  ignoreErrors(() => writeFileSync(note, path.resolve(folder), { flag: 'wx', mode: 0o600 }));
  const partial = partialIn(folder, name);
  return { path: partial, remove: () => ignoreErrors(() => [partial, note].forEach(remove)) };
}

const remove = (file: string) => rmSync(file, { recursive: true, force: true });

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

function removeEntries(isDue: (pid: number) => boolean): void {
  ignoreErrors(() => {
    for (const entry of readdirSync(tmpdir(), { withFileTypes: true })) {
      const { name } = entry;
      if (!name.startsWith(PREFIX) || !isDue(parseInt(name.slice(PREFIX.length)))) continue;
      const file = path.join(tmpdir(), name);
      ignoreErrors(() => {
        if (entry.isFile()) rmSync(partialIn(readFileSync(file, 'utf8'), name), { force: true });
        remove(file);
      });
    }
  });
}

/** The scratch folders and partial files of processes that were killed. */
export const removeAbandonedFiles = () => removeEntries((pid) => !isRunning(pid));

/** For a process that is about to end. */
export const removeOwnFiles = () => removeEntries((pid) => pid === process.pid);
