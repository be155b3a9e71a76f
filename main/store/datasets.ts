import { createHash, type Hash } from 'node:crypto';
import type { Dataset } from '../../app/contract.ts';
import { InputError } from '../../app/core/errors.ts';
import type { DataDescription } from '../../app/data/dataset.ts';
import type { StoredData } from '../../app/data/order.ts';
import { SAMPLE_PREFIX } from '../../app/data/samples.ts';
import type { Blobs } from './blobs.ts';
import { unpackChunk } from './chunk-bytes.ts';
import { asJson, type Connection, type Value } from './connection.ts';

/** Rows that a worker has written, and that no data set refers to yet. */
export interface ImportedRows {
  blobId: number | null;
  chunkRows: number[];
  description: DataDescription;
  /** Equal for equal contents. */
  fingerprint: string | null;
}

export const newRowsHash = () => createHash('sha256');

/** `rows` has been given the bytes of every chunk. */
export const fingerprintOf = (rows: Hash, description: DataDescription) =>
  rows.copy().update(JSON.stringify(description)).digest('hex');

const SELECT =
  'SELECT id, name, created_at AS createdAt, source, options, outline AS description FROM datasets';

const missing = () => new InputError('That data set is no longer in the workspace.', 'datasetId');

/** Without the lists of categories, which can be long. */
function outlineOf(description: DataDescription): DataDescription {
  return {
    ...description,
    columns: description.columns.map((column) => ({ ...column, categories: undefined, names: undefined })),
  };
}

export class Datasets {
  private readonly db: Connection;
  private readonly blobs: Blobs;
  /** The blobs that need no check beyond their checksums. */
  private readonly trusted = new Set<number>();

  constructor(db: Connection, blobs: Blobs) {
    this.db = db;
    this.blobs = blobs;
  }

  list(): Dataset[] {
    return this.select('blob_id IS NOT NULL ORDER BY id DESC');
  }

  get(id: number): Dataset {
    const dataset = this.select('id = ?', id).at(0);
    if (!dataset) throw missing();
    return dataset;
  }

  findSame(source: string, fingerprint: string | null): Dataset | undefined {
    return this.select('source = ? AND fingerprint = ?', source, fingerprint).at(0);
  }

  add({ name, source, options }: Pick<Dataset, 'name' | 'source' | 'options'>, rows: ImportedRows): number {
    const { blobId, chunkRows, description, fingerprint } = rows;
    return this.db.insert('datasets', {
      ...{ name, created_at: Date.now(), source, fingerprint, blob_id: blobId },
      ...asJson({ options, outline: outlineOf(description), chunk_rows: chunkRows, description }),
    });
  }

  open(id: number): StoredData {
    const { blobId, chunkRows, description, fingerprint } = this.rowsOf(id);
    if (blobId === null)
      throw new InputError('That data came from a pipe, and its rows were not kept.', 'datasetId');
    const bytesOf = (chunk: number) => this.blobs.part(blobId, chunk) ?? this.refuseDamaged(id);
    const read = (chunk: number) => {
      // Format 1 has no checksums, so all its rows are checked against their fingerprint before any is used.
      if (!this.trusted.has(blobId) && !this.blobs.hasChecksums(blobId)) {
        const hash = chunkRows.reduce((sofar, _, part) => sofar.update(bytesOf(part)), newRowsHash());
        if (fingerprintOf(hash, description) !== fingerprint) this.refuseDamaged(id);
      }
      this.trusted.add(blobId);
      return unpackChunk(bytesOf(chunk));
    };
    return { description, chunkRows, read };
  }

  /** The data sets that were imported with these very rows, even if an older reader described them differently. */
  withRows(hash: Hash, chunkRows: number[]): number[] {
    const sql = 'SELECT id FROM datasets WHERE blob_id IS NOT NULL AND chunk_rows = ?';
    return this.db.all<{ id: number }>(sql, JSON.stringify(chunkRows)).flatMap(({ id }) => {
      const { description, fingerprint } = this.rowsOf(id);
      return fingerprintOf(hash, description) === fingerprint ? id : [];
    });
  }

  /** Gives a damaged data set an intact copy of its rows. */
  mend(id: number, blobId: number): void {
    this.db.update('datasets', id, { blob_id: blobId });
  }

  /** For a pipe, which is described as far as it has been read. */
  redescribe(id: number, description: DataDescription): void {
    this.db.update('datasets', id, asJson({ outline: outlineOf(description), description }));
  }

  /** False for a pipe. */
  keepsRows(id: number): boolean {
    return this.db.all('SELECT 1 FROM datasets WHERE id = ? AND blob_id IS NOT NULL', id).length > 0;
  }

  rename(id: number, name: string): void {
    this.db.update('datasets', id, { name });
  }

  delete(id: number): void {
    this.db.run('DELETE FROM datasets WHERE id = ?', id);
  }

  private rowsOf(id: number): ImportedRows {
    const sql =
      'SELECT blob_id AS blobId, chunk_rows AS chunkRows, description, fingerprint FROM datasets WHERE id = ?';
    const rows = this.db.records<ImportedRows>(['chunkRows', 'description'], sql, id).at(0);
    if (!rows) throw missing();
    return rows;
  }

  /** If the data set has been deleted meanwhile, it says that instead. */
  private refuseDamaged(id: number): never {
    const { name, source } = this.get(id);
    const remedy = source.startsWith(SAMPLE_PREFIX) ? 'Add the sample' : `Import ${source}`;
    throw new InputError(
      `The rows of "${name}" are damaged in the workspace. ${remedy} again to mend them; its experiments are kept.`,
      'datasetId',
    );
  }

  private select(condition: string, ...bindings: Value[]): Dataset[] {
    return this.db.records<Dataset>(['options', 'description'], `${SELECT} WHERE ${condition}`, ...bindings);
  }
}
