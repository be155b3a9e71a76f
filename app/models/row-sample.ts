import { detach, type Example } from '../core/example.ts';
import { Random, STREAMS } from '../core/random.ts';
import { sum } from '../core/statistics.ts';
import type { Value } from '../data/columns/cell.ts';
import type { Chunk, DataDescription } from '../data/dataset.ts';
import { Encoder, type Encoding } from '../data/encoding.ts';
import { refuseSequences } from './rows-alone.ts';

const [SAMPLED_ROWS, SAMPLED_CELLS] = [5000, 2 ** 21];
/** However wide the rows are, an effect is averaged over this many. */
export const FEWEST_ROWS = 32;

/** A table's values are in the order of the model's columns in use. LIBSVM data has `indices` for them. */
export interface Row {
  x: Example;
  values: ArrayLike<Value>;
  indices?: Int32Array;
}

/** An even sample of the rows, from one pass in fixed memory. */
export class RowSample {
  readonly rows: Row[] = [];
  count = 0;
  private readonly encoding: Encoding;
  private readonly random = new Random(0, STREAMS.subsample);
  private encoder: Encoder | undefined;
  private room = 0;

  constructor(encoding: Encoding) {
    refuseSequences(encoding, 'show the effect of a column on a row alone');
    this.encoding = encoding;
  }

  add(chunk: Chunk, description: DataDescription): void {
    const { encoding, rows } = this;
    const { starts, labels } = chunk;
    const encoder = (this.encoder ??= new Encoder(encoding, description));
    encoder.update(description);
    const characters = sum(Array.from(chunk.texts?.values() ?? [], ({ length }) => length));
    const width = Math.max(1, encoding.columns.length, (chunk.values.length + characters) / labels.length);
    this.room ||= Math.min(SAMPLED_ROWS, Math.max(FEWEST_ROWS, Math.floor(SAMPLED_CELLS / width)));
    for (const row of labels.keys()) {
      const place = this.count++ < this.room ? rows.length : this.random.below(this.count);
      if (place >= this.room) continue;
      const [x, from, to] = [detach(encoder.encode(chunk, row)), starts[row], starts[row + 1]];
      rows[place] = encoder.table
        ? { x, values: encoder.table.valuesOf(chunk, row).slice() }
        : { x, values: chunk.values.slice(from, to), indices: chunk.indices.slice(from, to) };
    }
  }
}
