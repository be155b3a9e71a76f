import type { Engine } from '../engine.ts';
import type { Example } from '../../core/example.ts';
import { applyKernel, type Kernel, normOf } from '../kernel.ts';
import { Vector } from '../vector.ts';
import { type Layout, widthOf } from './layout.ts';

const TILE = 16;
/** Tiles beyond this size leave the processor's cache between one query and the next. */
const CACHE_BYTES = 512 * 1024;
const PANEL_BYTES = 24 * 1024;

/** An example in the form that the tile loops read, with room for its products. */
class Query {
  example: Example | undefined;
  readonly entries: Vector;
  readonly products: Vector;
  private offsets: Uint32Array = new Uint32Array(0);

  constructor(engine: Engine) {
    this.entries = new Vector(engine);
    this.products = new Vector(engine);
  }

  set(x: Example, width: number): this {
    const { indices, values } = x;
    let count = indices.length;
    while (count && indices[count - 1] >= width) count--;
    const { data, address } = this.entries.claim(2 * count);
    if (this.offsets.byteOffset !== address)
      this.offsets = new Uint32Array(data.buffer, address, 2 * data.length);
    for (let i = 0; i < count; i++) {
      this.offsets[4 * i] = indices[i] * TILE * 8;
      data[2 * i + 1] = values[i];
    }
    this.example = x;
    return this;
  }
}

/** For dense vectors: tiles of 16, each feature-major. */
export class TileLayout implements Layout {
  private readonly kernel: Kernel;
  private readonly width: number;
  private readonly tileBytes: number;
  private readonly tiles: Vector;
  private readonly norms: Vector;
  private readonly single: Query;
  /** Queries whose products were computed together, and the tiles that have changed since. */
  private readonly block: Query[] = [];
  private blockNext = 0;
  private blockEnd = 0;
  private readonly changedTiles = new Set<number>();

  constructor(engine: Engine, kernel: Kernel, width: number) {
    this.kernel = kernel;
    this.width = width;
    this.tileBytes = width * TILE * 8;
    this.tiles = new Vector(engine);
    this.norms = new Vector(engine);
    this.single = new Query(engine);
  }

  get bytes(): number {
    return this.norms.length * (this.width + 1) * 8;
  }

  private get tileCount(): number {
    return Math.ceil(this.norms.length / TILE);
  }

  canStore(x: Example): boolean {
    return widthOf(x) <= this.width;
  }

  canQuery(): boolean {
    return true;
  }

  store(slot: number, x: Example, previous?: Example): void {
    const { indices, values } = x;
    const tile = Math.floor(slot / TILE);
    const first = tile * this.width * TILE + (slot % TILE);
    if (previous) for (const index of previous.indices) this.tiles.data[first + index * TILE] = 0;
    else this.norms.push(0);
    if (first === this.tiles.length) this.tiles.resize(first + this.width * TILE);
    this.norms.data[slot] = normOf(this.kernel, x);
    const { data } = this.tiles;
    for (let i = 0; i < indices.length; i++) data[first + indices[i] * TILE] = values[i];
    if (this.blockNext < this.blockEnd) this.changedTiles.add(tile);
  }

  lookAhead(queries: readonly Example[]): void {
    this.changedTiles.clear();
    this.blockNext = 0;
    this.blockEnd = this.tiles.bytes > CACHE_BYTES ? queries.length : 0;
    if (!this.blockEnd) return;
    const { tileCount } = this;
    const block = queries.map((x, i) => (this.block[i] ??= new Query(this.tiles.engine)).set(x, this.width));
    for (const query of block) query.products.claim(this.norms.length);
    const panel = Math.ceil(PANEL_BYTES / this.tileBytes);
    for (let first = 0; first < tileCount; first += panel) {
      for (const query of block) this.sweep(query, first, Math.min(panel, tileCount - first), query.products);
    }
  }

  row(x: Example, out: Vector, norm: number): void {
    if (this.blockNext < this.blockEnd && this.block[this.blockNext].example === x) {
      const query = this.block[this.blockNext++];
      out.assign(query.products).claim(this.norms.length);
      for (const tile of this.changedTiles) this.sweep(query, tile, 1, out);
    } else {
      this.sweep(this.single.set(x, this.width), 0, this.tileCount, out);
    }
    applyKernel(this.kernel, out, this.norms, norm);
  }

  release(): void {
    const scratch = [this.single, ...this.block].flatMap((query) => [query.entries, query.products]);
    for (const vector of [this.tiles, this.norms, ...scratch]) vector.release();
  }

  private sweep({ entries }: Query, firstTile: number, count: number, out: Vector): void {
    const { simd } = out.engine;
    const tile = this.tiles.address + firstTile * this.tileBytes;
    const end = entries.address + entries.bytes;
    const target = out.address + firstTile * TILE * 8;
    if (this.kernel.type === 'laplacian')
      simd.tileOverlaps(tile, this.tileBytes, count, entries.address, end, target);
    else simd.tileProducts(tile, this.tileBytes, count, entries.address, end, target);
  }
}
