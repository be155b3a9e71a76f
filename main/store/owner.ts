// Work in a workspace is marked with its owner, so that another process can tell whether it was abandoned. An owner
// locks a file beside the workspace. The system lifts the lock however the process ends. A process id could be reused.
import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';

/** A lock file is empty until it has been locked, which takes far less than this. */
const LOCKING_MS = 60_000;

const lockFile = (workspace: string, owner: string) => `${workspace}-owner-${owner}`;

export const newOwner = () => randomBytes(6).toString('hex');

/** Shows the owner as alive until the function that it returns is called, or the process ends. */
export function keepAlive(workspace: string, owner: string): () => void {
  const lock = new Sqlite(lockFile(workspace, owner));
  lock.exec(
    'PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE; PRAGMA user_version = 1',
  );
  return () => {
    lock.close();
    rmSync(lock.name, { force: true });
  };
}

export function isAlive(workspace: string, owner: string): boolean {
  let lock: Sqlite.Database | undefined;
  try {
    const { size, mtimeMs } = statSync(lockFile(workspace, owner));
    if (!size) return Date.now() - mtimeMs < LOCKING_MS;
    lock = new Sqlite(lockFile(workspace, owner), { readonly: true, timeout: 0 });
    lock.pragma('user_version');
    return false;
  } catch (error) {
    return error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY';
  } finally {
    lock?.close();
  }
}

/** Removes the lock files of processes that were killed. */
export function forgetDeadOwners(workspace: string): void {
  const prefix = path.basename(lockFile(workspace, ''));
  for (const name of readdirSync(path.dirname(workspace))) {
    const owner = name.slice(prefix.length);
    if (name.startsWith(prefix) && /^[\da-f]{12}$/.test(owner) && !isAlive(workspace, owner))
      rmSync(lockFile(workspace, owner), { force: true });
  }
}
