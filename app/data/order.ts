// Stored rows in the order that a run asks for, in flat memory.
import type { LabelledExample } from '../core/example.ts';
import { Random, STREAMS } from '../core/random.ts';
import { sum } from '../core/statistics.ts';
import { ChunkBuilder } from './chunk-builder.ts';
import { type Chunk, type DataDescription, valueAt } from './dataset.ts';
import type { Encoder } from './encoding.ts';

export interface StoredData {
  description: DataDescription;
  /** The rows in each chunk. */
  chunkRows: readonly number[];
  read(chunk: number): Chunk;
}

/** Says by a row's position, from 0, whether it takes part. */
export type RowFilter = (row: number) => boolean;
export const ALL_ROWS: RowFilter = () => true;

export interface Pass {
  include: RowFilter;
  /** Null for the file's order. */
  shuffleSeed: number | null;
  /** Leaves out that many rows at the start. */
  skip?: number;
}

/** This many chunks are in memory and shuffled together. */
const WINDOW_CHUNKS = 256;
const BATCH_ROWS = 128;

/** The chunks may be a part of what the description covers. */
export function storedInMemory(whole: DataDescription, chunks: readonly Chunk[]): StoredData {
  const chunkRows = chunks.map(({ labels }) => labels.length);
  const classes = whole.classes.map(({ name }) => ({ name, count: 0 }));
  if (classes.length) for (const { labels } of chunks) for (const label of labels) classes[label].count++;

  return {
    description: { ...whole, rows: sum(chunkRows), classes },
    chunkRows,
    read: (index) => chunks[index],
  };
}

/** Deals the chunks like cards, so that each window of a sorted file holds every stretch of it. */
function dealChunks(count: number, random: Random): number[][] {
  const windows = Array.from({ length: Math.ceil(count / WINDOW_CHUNKS) }, (): number[] => []);
  for (let chunk = 0; chunk < count; chunk++) {
    if (chunk % windows.length === 0) random.shuffle(windows);
    windows[chunk % windows.length].push(chunk);
  }
  return windows;
}

export function firstRows({ chunkRows }: StoredData): number[] {
  let total = 0;
  return chunkRows.map((rows) => (total += rows) - rows);
}

function encodeLabelled(encoder: Encoder, chunk: Chunk, row: number): LabelledExample {
  const { indices, values, line } = encoder.encode(chunk, row);
  return {
    indices,
    values,
    line,
    label: chunk.numbers ? chunk.numbers[row] : encoder.classOf(chunk.labels[row]),
  };
}

/** A label that the encoder does not know is −1. */
export function* exampleBatches(
  data: StoredData,
  encoder: Encoder,
  pass: Pass,
): Generator<LabelledExample[]> {
  const { chunkRows } = data;
  const random = pass.shuffleSeed === null ? null : new Random(pass.shuffleSeed, STREAMS.order);
  const firsts = firstRows(data);
  let skip = pass.skip ?? 0;
  for (const window of random ? dealChunks(chunkRows.length, random) : chunkRows.map((_, chunk) => [chunk])) {
    // A row is named by its place in its chunk and its chunk's place in the window.
    const places: number[] = [];
    window.forEach((chunk, seat) => {
      for (let row = 0; row < chunkRows[chunk]; row++) {
        if (pass.include(firsts[chunk] + row)) places.push(row * window.length + seat);
      }
    });
    random?.shuffle(places);
    const loaded = new Array<Chunk | undefined>(window.length);
    for (let start = skip; start < places.length; start += BATCH_ROWS) {
      yield places.slice(start, start + BATCH_ROWS).map((place) => {
        const seat = place % window.length;
        const chunk = (loaded[seat] ??= data.read(window[seat]));
        return encodeLabelled(encoder, chunk, (place - seat) / window.length);
      });
    }
    skip = Math.max(0, skip - places.length);
  }
}

/** In any order at all, which lists the rows by their positions. Each window reads the data once. */
export function* arrangedBatches(
  data: StoredData,
  encoder: Encoder,
  order: Int32Array,
): Generator<LabelledExample[]> {
  const { rows } = data.description;
  const windowRows = WINDOW_CHUNKS * Math.ceil(rows / data.chunkRows.length);
  for (let first = 0; first < order.length; first += windowRows) {
    const window = order.subarray(first, first + windowRows);
    const turnOf = new Int32Array(rows).fill(-1);
    window.forEach((row, turn) => (turnOf[row] = turn));
    const inFileOrder = turnOf.filter((turn) => turn >= 0);
    const [chunks, places] = [new Array<Chunk>(window.length), new Int32Array(window.length)];
    let found = 0;
    for (const chunk of filteredChunks(data, (row) => turnOf[row] >= 0)) {
      for (let place = 0; place < chunk.labels.length; place++, found++)
        [chunks[inFileOrder[found]], places[inFileOrder[found]]] = [chunk, place];
    }
    for (let start = 0; start < window.length; start += BATCH_ROWS)
      yield chunks
        .slice(start, start + BATCH_ROWS)
        .map((chunk, i) => encodeLabelled(encoder, chunk, places[start + i]));
  }
}

function copyRow(chunk: Chunk, row: number, builder: ChunkBuilder): void {
  for (let i = chunk.starts[row]; i < chunk.starts[row + 1]; i++)
    builder.add(chunk.indices[i], valueAt(chunk, i));
  builder.endRow(chunk.labels[row], chunk.lines[row], chunk.numbers?.[row]);
}

/** Cuts a pipe into windows of full chunks, which do not depend on how its rows trickled in. */
export class WindowCollector {
  private readonly builder = new ChunkBuilder();
  private readonly chunks: Chunk[] = [];

  /** Gives the window that the chunk fills, if any. */
  add(chunk: Chunk): Chunk[] | undefined {
    for (let row = 0; row < chunk.labels.length; row++) {
      copyRow(chunk, row, this.builder);
      if (this.builder.full) this.chunks.push(this.builder.take());
    }
    return this.chunks.length >= WINDOW_CHUNKS ? this.chunks.splice(0, WINDOW_CHUNKS) : undefined;
  }

  /** The rows that fill no window yet. They stay in the collector. */
  rest(): Chunk[] {
    const last = this.builder.take();
    last.labels.forEach((_, row) => copyRow(last, row, this.builder));
    return last.labels.length ? [...this.chunks, last] : [...this.chunks];
  }
}

/** The chunks, in the file's order, with only the rows that take part. */
export function* filteredChunks(data: StoredData, include: RowFilter): Generator<Chunk> {
  const builder = new ChunkBuilder();
  for (const [index, first] of firstRows(data).entries()) {
    const chunk = data.read(index);
    if (include === ALL_ROWS) {
      yield chunk;
      continue;
    }
    chunk.labels.forEach((_, row) => {
      if (include(first + row)) copyRow(chunk, row, builder);
    });
    if (builder.rows) yield builder.take();
  }
}

/** Every row's stored label, and its line. */
export function readRowList(data: StoredData): { labels: Int16Array; lines: Int32Array } {
  const [labels, lines] = [new Int16Array(data.description.rows), new Int32Array(data.description.rows)];
  for (const [index, first] of firstRows(data).entries()) {
    const chunk = data.read(index);
    labels.set(chunk.labels, first);
    lines.set(chunk.lines, first);
  }
  return { labels, lines };
}

/** About that many of the rows that take part, the same ones each time. */
export function sampleExamples(data: StoredData, encoder: Encoder, include: RowFilter, count: number) {
  const random = new Random(0, STREAMS.subsample);
  let available = 0;
  for (let row = 0; row < data.description.rows; row++) if (include(row)) available++;
  const picks = (row: number) => include(row) && random.next() * available < count;
  return [...exampleBatches(data, encoder, { include: picks, shuffleSeed: null })].flat();
}
