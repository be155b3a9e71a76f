import { createHash } from 'node:crypto';
import type { ReadOptions } from '../../../app/data/dataset.ts';
import { previewData } from '../../../app/data/read.ts';
import { rowCells } from '../../../app/data/row-cells.ts';
import type { DataOrigin, FileOrigin, Like } from '../../origins.ts';
import { packChunk } from '../../store/chunk-bytes.ts';
import type { ImportedRows } from '../../store/datasets.ts';
import type { Context } from '../context.ts';
import type { RowProgress } from '../protocol.ts';
import { openOrigin, sourceOf, trainingColumnsLike } from '../sources.ts';

const BYTES_PER_WRITE = 1 << 20;
const HEAD_ROWS = 20;

export async function preview(
  input: { origin: FileOrigin; options: ReadOptions; like: Like },
  context: Context,
) {
  return previewData(
    sourceOf(input.origin, context),
    input.options,
    await trainingColumnsLike(context.store, input.like),
  );
}

export interface ImportInput {
  origin: DataOrigin;
  options: ReadOptions;
  like?: Like;
  /** False to describe the rows without keeping them. */
  keep: boolean;
}

export async function importData(input: ImportInput, context: Context<RowProgress>): Promise<ImportedRows> {
  const { blobs, db } = context.store;
  const like = await trainingColumnsLike(context.store, input.like);
  const reading = await openOrigin(input.origin, input.options, { like }, context);
  const blobId = input.keep ? blobs.create() : null;
  const hash = db.workspace.durable ? createHash('sha256') : undefined;
  const chunkRows: number[] = [];
  const unwritten: Uint8Array[] = [];
  let [rows, unwrittenBytes] = [0, 0];
  const write = (id: number) => {
    blobs.append(id, chunkRows.length - unwritten.length, unwritten.splice(0));
    unwrittenBytes = 0;
  };
  try {
    for await (const chunk of reading.chunks) {
      rows += chunk.labels.length;
      context.tick(() => ({ rows, fraction: reading.fraction() }));
      if (blobId === null) continue;
      const bytes = packChunk(chunk);
      hash?.update(bytes);
      chunkRows.push(chunk.labels.length);
      unwritten.push(bytes);
      if ((unwrittenBytes += bytes.length) >= BYTES_PER_WRITE) write(blobId);
    }
    // A pipe that was stopped has only seemed to end.
    context.tick();
    if (blobId !== null) write(blobId);
    const description = reading.describe();
    return {
      blobId,
      chunkRows,
      description,
      fingerprint: hash?.update(JSON.stringify(description)).digest('hex') ?? null,
    };
  } catch (error) {
    if (blobId !== null) blobs.discard(blobId);
    throw error;
  }
}

export function head({ id }: { id: number }, { store }: Context) {
  const { description, read } = store.datasets.open(id);
  const chunk = read(0);
  const { header, cellsOf } = rowCells(description);
  return {
    columns: header,
    rows: Array.from(chunk.labels.subarray(0, HEAD_ROWS), (_, row) => cellsOf(chunk, row)),
  };
}
