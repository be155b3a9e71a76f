import type { Engine } from './engine.ts';
import { type Example, exampleBytes } from '../core/example.ts';
import type { Kernel } from './kernel.ts';
import { BitLayout, isBinary, MAX_BITS } from './layouts/bits.ts';
import { type Layout, widthOf } from './layouts/layout.ts';
import { PostingLayout } from './layouts/postings.ts';
import { TileLayout } from './layouts/tiles.ts';
import type { Vector } from './vector.ts';

/** How many coming examples are worth announcing to `lookAhead`. */
export const LOOK_AHEAD = 32;
/** Tiles pay while the vectors are this narrow, or no more than `MAX_SPARSITY` times wider than their non-zeros. */
const ALWAYS_TILED_WIDTH = 256;
const MAX_SPARSITY = 16;

/** Stored vectors in numbered slots, and the kernel rows against them. It picks its layout from what it is given. */
export class SupportSet {
  readonly engine: Engine;
  readonly kernel: Kernel;
  private readonly slots: Example[] = [];
  private layout: Layout;
  private vectorBytes = 0;
  /** True while every example so far has been 0/1. The first that is not rules the bit layout out for good. */
  private binary = true;

  /** It keeps the examples themselves: `detach` those that are views of something large. */
  constructor(engine: Engine, kernel: Kernel, vectors: Iterable<Example> = []) {
    this.engine = engine;
    this.kernel = kernel;
    this.layout = new BitLayout(engine, kernel, 0);
    for (const x of vectors) this.add(x);
  }

  get size(): number {
    return this.slots.length;
  }

  get vectors(): readonly Example[] {
    return this.slots;
  }

  get bytes(): number {
    return this.vectorBytes + this.layout.bytes;
  }

  add(x: Example): number {
    this.put(this.size, x);
    return this.size - 1;
  }

  /** Stores x in the first free slot, or in place of a stored vector. */
  put(slot: number, x: Example): void {
    if (!this.layout.canStore(x)) this.rearrangeFor(x);
    const previous = slot < this.size ? this.slots[slot] : undefined;
    this.layout.store(slot, x, previous);
    this.slots[slot] = x;
    this.vectorBytes += exampleBytes(x) - (previous ? exampleBytes(previous) : 0);
  }

  /** out[slot] = k(vectors[slot], x) */
  row(x: Example, out: Vector): Vector {
    if (!this.layout.canQuery(x)) this.rearrangeFor(x);
    this.layout.row(x, out.claim(this.size));
    return out;
  }

  /** Announces the next queries, so that a large set is read from memory once for all of them. It changes no result. */
  lookAhead(queries: readonly Example[]): void {
    this.layout.lookAhead?.(queries);
  }

  release(): void {
    this.layout.release();
  }

  private rearrangeFor(newcomer: Example): void {
    let width = 0;
    let nonZeros = 0;
    for (const x of [...this.slots, newcomer]) {
      width = Math.max(width, widthOf(x));
      nonZeros = Math.max(nonZeros, x.indices.length);
    }
    this.binary &&= width <= MAX_BITS && isBinary(newcomer);
    this.layout.release();
    if (this.binary) this.layout = new BitLayout(this.engine, this.kernel, width);
    else if (width > Math.max(ALWAYS_TILED_WIDTH, MAX_SPARSITY * nonZeros)) {
      this.layout = new PostingLayout(this.engine, this.kernel);
    } else {
      // The headroom bounds how often a slowly growing width brings us back here.
      this.layout = new TileLayout(this.engine, this.kernel, Math.max(1, width + (width >> 4)));
    }
    this.slots.forEach((x, slot) => this.layout.store(slot, x));
  }
}
