// The user's files: clear errors on reading, and writes that happen whole or not at all.
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  createReadStream,
  createWriteStream,
  fstatSync,
  realpathSync,
  renameSync,
  type Stats,
  statSync,
} from 'node:fs';
import { open, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { InputError } from '../app/core/errors.ts';
import { ignoreErrors, partialFile } from './temporary.ts';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such folder',
  EEXIST: 'a file stands where its folder should be',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  EBUSY: 'another program has it open. Close it there, and try again',
  ENAMETOOLONG: 'its name is too long',
};

/** The waits between attempts at a rename. A virus scanner or an indexer lets go within that time, and Excel does not. */
const RENAME_WAITS_MS = [20, 80, 200, 500, 1200];

export function explainFileError(error: unknown, verb: 'read' | 'write', name: string): unknown {
  const { code = '' } = error as NodeJS.ErrnoException;
  if (code === 'ENOSPC' || code === 'EDQUOT') return new Error(`Cannot write ${name}: the disk is full.`);
  return code in REASONS ? new InputError(`Cannot ${verb} ${name}: ${REASONS[code]}.`) : error;
}

/** `onProgress` is told the share of the file that has been read. */
export async function* fileBytes(
  file: string,
  onProgress?: (share: number) => void,
): AsyncIterable<Uint8Array> {
  try {
    const { size } = statSync(file);
    let read = 0;
    for await (const piece of createReadStream(file, { highWaterMark: 1 << 18 }) as AsyncIterable<Buffer>) {
      if (size) onProgress?.((read += piece.length) / size);
      yield piece;
    }
  } catch (error) {
    throw explainFileError(error, 'read', 'it');
  }
}

export async function readHead(file: string, length: number, name = file): Promise<Uint8Array> {
  try {
    const handle = await open(file);
    const { buffer, bytesRead } = await handle.read(new Uint8Array(length)).finally(() => handle.close());
    return buffer.subarray(0, bytesRead);
  } catch (error) {
    throw explainFileError(error, 'read', name);
  }
}

/** The same for every name of a file, whether or not it exists yet. `-` is standard input. */
function identityOf(file: string): string | undefined {
  try {
    const options = { bigint: true, throwIfNoEntry: false } as const;
    const stats = file === '-' ? fstatSync(0, options) : statSync(file, options);
    if (!stats) return path.join(realpathSync(path.dirname(file)), path.basename(file));
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** Finds a bad destination before the work, not after it. Any other file of the same work is a bad destination. */
export function checkWritable(file: string, others: (string | undefined)[]): void {
  try {
    const existing = statSync(file, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new InputError(`Cannot write ${file}: ${REASONS.EISDIR}.`);
    const identity = identityOf(path.resolve(file));
    if (identity && others.some((other) => other && identityOf(other) === identity)) {
      const use = existing ? 'reads it' : 'also writes something else there';
      throw new InputError(
        `Cannot write ${file}: this command ${use}, and it would be lost. Pick another name.`,
      );
    }
    accessSync(existing ? file : path.dirname(file), constants.W_OK);
  } catch (error) {
    throw explainFileError(error, 'write', file);
  }
}

/** Windows refuses to rename an open file in the same words as a folder or a read-only file. */
function isHeld({ code }: NodeJS.ErrnoException, target: string): boolean {
  if (code === 'EBUSY') return true;
  if (process.platform !== 'win32' || (code !== 'EPERM' && code !== 'EACCES')) return false;
  const existing = statSync(target, { throwIfNoEntry: false });
  return !existing || (existing.isFile() && (existing.mode & constants.S_IWUSR) !== 0);
}

/** Yields how long to wait, each time that another program holds one of the files. */
function* renameAttempts(from: string, to: string): Generator<number> {
  for (const wait of [...RENAME_WAITS_MS, null]) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (!isHeld(error as NodeJS.ErrnoException, to)) throw error;
      if (wait === null) throw Object.assign(error as Error, { code: 'EBUSY' });
      yield wait;
    }
  }
}

export function renameWhenFreeSync(from: string, to: string): void {
  for (const wait of renameAttempts(from, to))
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
}

/** As far as the user may, and the disk has such things. */
export function copyPermissions({ uid, gid, mode }: Stats, file: string): void {
  ignoreErrors(() => chownSync(file, -1, gid));
  ignoreErrors(() => chmodSync(file, mode));
  ignoreErrors(() => chownSync(file, uid, -1));
}

/** Writes beside the file and then renames, so that a failure leaves the earlier file as it was. */
export async function writeAtomically(
  file: string,
  contents: Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>,
): Promise<void> {
  const existing = await stat(file).catch(() => undefined);
  // A device or a pipe cannot be replaced.
  if (existing && !existing.isFile() && !existing.isDirectory())
    return pipeline(contents, createWriteStream(file)).catch((error: unknown) => {
      throw explainFileError(error, 'write', file);
    });
  const target = existing ? await realpath(file) : file;
  const partial = partialFile(path.dirname(target));
  try {
    await pipeline(
      contents,
      createWriteStream(partial.path, { flags: 'wx', flush: true, mode: existing?.mode }),
    );
    // A new file has the umask taken off its mode.
    if (existing) copyPermissions(existing, partial.path);
    for (const wait of renameAttempts(partial.path, target)) await setTimeout(wait);
  } catch (error) {
    throw explainFileError(error, 'write', file);
  } finally {
    partial.remove();
  }
}
