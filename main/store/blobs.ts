import { crc32 } from 'node:zlib';
import { ignoreErrors } from '../temporary.ts';
import type { Connection } from './connection.ts';
import { isAlive } from './owner.ts';

const PART_BYTES = 1 << 20;
const PARTS_PER_DELETE = 16;

/** Large values, such as rows and model files. Each is stored in parts, so that no writer holds the lock for long. */
export class Blobs {
  private readonly db: Connection;

  constructor(db: Connection) {
    this.db = db;
  }

  create(): number {
    return this.db.insert('blobs', { owner: this.db.workspace.owner });
  }

  append(id: number, firstPart: number, parts: readonly Uint8Array[]): void {
    this.db.transaction(() => {
      parts.forEach((bytes, i) =>
        this.db.run('INSERT INTO blob_parts VALUES (?, ?, ?, ?)', id, firstPart + i, bytes, crc32(bytes)),
      );
    });
  }

  write(bytes: Uint8Array): number {
    const id = this.create();
    try {
      for (let part = 0; part * PART_BYTES < bytes.length; part++) {
        this.append(id, part, [bytes.subarray(part * PART_BYTES, (part + 1) * PART_BYTES)]);
      }
    } catch (error) {
      this.abandon(id);
      throw error;
    }
    return id;
  }

  /** Null if it is missing or fails its checksum. */
  part(id: number, part: number): Uint8Array | null {
    const sql = 'SELECT bytes, checksum FROM blob_parts WHERE blob_id = ? AND part = ?';
    const row = this.db.first<{ bytes: Uint8Array; checksum: number | null }>(sql, id, part);
    return row && (row.checksum === null || row.checksum === crc32(row.bytes)) ? row.bytes : null;
  }

  /** False for a blob of workspace format 1. */
  hasChecksums(id: number): boolean {
    return !this.db.first('SELECT 1 FROM blob_parts WHERE blob_id = ? AND part = 0 AND checksum IS NULL', id);
  }

  /** The parts' checksums go unchecked, since this reads model files, which carry their own. */
  read(id: number): Uint8Array {
    const sql = 'SELECT bytes FROM blob_parts WHERE blob_id = ? ORDER BY part';
    return Buffer.concat(this.db.all<{ bytes: Uint8Array }>(sql, id).map(({ bytes }) => bytes));
  }

  /** Ends this process's ownership. From now on the blob lasts only as long as a row refers to it. */
  release(id: number): void {
    this.db.update('blobs', id, { owner: null });
  }

  /** Releases a blob after work that may have failed. If the disk refuses that too, it is freed after this process ends. */
  abandon(id: number): void {
    ignoreErrors(() => this.release(id));
  }

  garbage(): number[] {
    const unused = this.db.all<{ id: number; owner: string | null }>(`
      SELECT id, owner FROM blobs WHERE id NOT IN (
        SELECT blob_id FROM datasets WHERE blob_id IS NOT NULL
        UNION SELECT checkpoint_id FROM runs WHERE checkpoint_id IS NOT NULL
        UNION SELECT blob_id FROM models)`);
    const isOwned = (owner: string | null) =>
      owner === this.db.workspace.owner || (owner !== null && isAlive(this.db.workspace.file, owner));
    return unused.filter(({ owner }) => !isOwned(owner)).map(({ id }) => id);
  }

  /** A few parts at a time, to let other writers in. */
  remove(id: number): void {
    const sql = `DELETE FROM blob_parts WHERE rowid IN (SELECT rowid FROM blob_parts WHERE blob_id = ? LIMIT ?)`;
    while (this.db.run(sql, id, PARTS_PER_DELETE).changes);
    this.db.run('DELETE FROM blobs WHERE id = ?', id);
  }

  /** Gives some free pages back to the disk, and says whether more are left. */
  shrink(): boolean {
    const before = Number(this.db.pragma('freelist_count'));
    if (before) this.db.exec('PRAGMA incremental_vacuum(256)');
    const left = Number(this.db.pragma('freelist_count'));
    return left > 0 && left < before;
  }
}
