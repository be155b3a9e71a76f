import type { Dataset } from '../../app/contract.ts';
import { InputError } from '../../app/core/errors.ts';
import type { DataDescription } from '../../app/data/dataset.ts';
import type { StoredData } from '../../app/data/order.ts';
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

const SELECT =
  'SELECT id, name, created_at AS createdAt, source, options, outline AS description FROM datasets';

const missing = () => new InputError('That data set is no longer in the workspace.', 'datasetId');

/** Without the lists of categories, which can be long. */
function outlineOf(description: DataDescription): DataDescription {
  return {
    ...description,
    columns: description.columns.map((column) => ({ ...column, categories: undefined })),
  };
}

export class Datasets {
  private readonly db: Connection;
  private readonly blobs: Blobs;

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
    if (blobId !== null) this.blobs.release(blobId);
    return this.db.run(
      `INSERT INTO datasets (name, created_at, source, fingerprint, blob_id, options, outline, chunk_rows, description)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[name, Date.now(), source, fingerprint, blobId],
      ...asJson(options, outlineOf(description), chunkRows, description),
    );
  }

  open(id: number): StoredData {
    const sql = 'SELECT blob_id AS blobId, chunk_rows AS chunkRows, description FROM datasets WHERE id = ?';
    const row = this.db.records<ImportedRows>(['chunkRows', 'description'], sql, id).at(0);
    if (!row) throw missing();
    const { blobId, chunkRows, description } = row;
    if (blobId === null)
      throw new InputError('That data came from a pipe, and its rows were not kept.', 'datasetId');
    return { description, chunkRows, read: (chunk) => unpackChunk(this.blobs.part(blobId, chunk)) };
  }

  /** For a pipe, which is described as far as it has been read. */
  redescribe(id: number, description: DataDescription): void {
    this.db.run(
      'UPDATE datasets SET outline = ?, description = ? WHERE id = ?',
      ...asJson(outlineOf(description), description),
      id,
    );
  }

  /** False for a pipe. */
  keepsRows(id: number): boolean {
    return this.db.all('SELECT 1 FROM datasets WHERE id = ? AND blob_id IS NOT NULL', id).length > 0;
  }

  rename(id: number, name: string): void {
    this.db.run('UPDATE datasets SET name = ? WHERE id = ?', name, id);
  }

  delete(id: number): void {
    this.db.run('DELETE FROM datasets WHERE id = ?', id);
  }

  private select(condition: string, ...bindings: Value[]): Dataset[] {
    return this.db.records<Dataset>(['options', 'description'], `${SELECT} WHERE ${condition}`, ...bindings);
  }
}
