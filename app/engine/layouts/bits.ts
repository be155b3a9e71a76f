import type { Engine } from '../engine.ts';
import type { Example } from '../../core/example.ts';
import { applyKernel, isRadial, type Kernel } from '../kernel.ts';
import { Vector } from '../vector.ts';
import { type Layout, widthOf } from './layout.ts';

const BLOCK_BITS = 128;
/** Wider than this, counting bits is slower than visiting the ones. */
export const MAX_BITS = 1024;

export function isBinary({ values }: Example): boolean {
  for (let i = 0; i < values.length; i++) if (values[i] !== 1 && values[i] !== 0) return false;
  return true;
}

function pack({ indices, values }: Example, words: Int32Array): void {
  for (let i = 0; i < words.length; i++) words[i] = 0;
  for (let i = 0; i < indices.length; i++) words[indices[i] >>> 5] |= values[i] << (indices[i] & 31);
}

/** For narrow vectors of zeros and ones: a bit count picks each kernel value from a table. */
export class BitLayout implements Layout {
  private readonly blocks: number;
  private readonly radial: boolean;
  private readonly stored: Vector;
  private readonly query: Vector;
  private readonly queryWords: Int32Array;
  private readonly table: Vector;

  constructor(engine: Engine, kernel: Kernel, width: number) {
    this.blocks = Math.max(1, Math.ceil(width / BLOCK_BITS));
    this.radial = isRadial(kernel);
    this.stored = new Vector(engine);
    this.query = new Vector(engine, 2 * this.blocks);
    this.queryWords = this.wordsOf(this.query, 0);

    const counts = new Vector(engine).load(
      Float64Array.from({ length: this.width + 1 }, (_, count) => count),
    );
    this.table = new Vector(engine, counts.length);
    // A radial kernel sees the count as a distance from the origin, the others as a product.
    if (!this.radial) this.table.assign(counts);
    applyKernel(kernel, this.table, counts, 0);
    counts.release();
  }

  private get width(): number {
    return this.blocks * BLOCK_BITS;
  }

  get bytes(): number {
    return this.stored.bytes;
  }

  canStore(x: Example): boolean {
    return widthOf(x) <= this.width && isBinary(x);
  }

  canQuery(x: Example): boolean {
    return this.canStore(x);
  }

  store(slot: number, x: Example, previous?: Example): void {
    if (!previous) this.stored.claim(2 * this.blocks * (slot + 1));
    pack(x, this.wordsOf(this.stored, slot));
  }

  row(x: Example, out: Vector): void {
    const { simd } = out.engine;
    const { stored, blocks, query, table } = this;
    pack(x, this.queryWords);
    simd.lookUpBits(
      stored.address,
      blocks,
      out.length,
      query.address,
      table.address,
      out.address,
      Number(this.radial),
    );
  }

  release(): void {
    for (const vector of [this.stored, this.query, this.table]) vector.release();
  }

  private wordsOf(vector: Vector, slot: number): Int32Array {
    return new Int32Array(vector.data.buffer, vector.address + 16 * this.blocks * slot, 4 * this.blocks);
  }
}
