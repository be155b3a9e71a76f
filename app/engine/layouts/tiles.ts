import type { Example } from '../../core/example.ts';
import type { Engine } from '../engine.ts';
import { applyKernel, type Kernel, normOf } from '../kernel.ts';
import { Vector } from '../vector.ts';
import { type Layout, widthOf } from './layout.ts';
import { STEP_BYTES, type TileFormat, TileQuery } from './tile-formats.ts';

/** Tiles beyond this size leave the processor's second-level cache between one query and the next. */
const CACHE_BYTES = 512 * 1024;
/** So many steps stay in its first-level cache while all the announced queries pass over them. */
const PANEL_STEPS = 160;

/** For dense vectors, which lie side by side in tiles. */
export class TileLayout implements Layout {
  private readonly kernel: Kernel;
  private readonly format: TileFormat;
  private readonly steps: number;
  /** A tile that is larger than a panel is cut into bands of steps. */
  private readonly bands: number;
  private readonly tiles: Vector;
  private readonly norms: Vector;
  private readonly single: TileQuery;
  /** Queries whose products were computed together, and the tiles that have changed since. */
  private readonly block: { query: TileQuery; products: Vector }[] = [];
  private blockNext = 0;
  private blockEnd = 0;
  private readonly changedTiles = new Set<number>();

  constructor(engine: Engine, kernel: Kernel, format: TileFormat, width: number) {
    this.kernel = kernel;
    this.format = format;
    this.steps = Math.ceil(width / format.featuresPerStep);
    this.bands = Math.ceil(this.steps / PANEL_STEPS);
    this.tiles = new Vector(engine);
    this.norms = new Vector(engine);
    this.single = new TileQuery(new Vector(engine), format);
  }

  get bytes(): number {
    return this.norms.bytes + (this.norms.length * this.steps * STEP_BYTES) / this.format.vectorsPerTile;
  }

  private get tileCount(): number {
    return Math.ceil(this.norms.length / this.format.vectorsPerTile);
  }

  canStore(x: Example): boolean {
    return widthOf(x) <= this.steps * this.format.featuresPerStep && this.format.holds(x);
  }

  canQuery(x: Example): boolean {
    return this.format.holds(x);
  }

  store(slot: number, x: Example, previous?: Example): void {
    if (!previous) this.norms.push(0);
    this.norms.data[slot] = normOf(this.kernel, x);
    this.tiles.resize((this.tileCount * this.steps * STEP_BYTES) / 8);
    if (previous) this.write(slot, previous, 0);
    this.write(slot, x, 1 / this.format.unit);
    if (this.blockNext < this.blockEnd) this.changedTiles.add(Math.floor(slot / this.format.vectorsPerTile));
  }

  /** A query that the format cannot hold gets wrong products here, but the layout is replaced before its turn. */
  lookAhead(queries: readonly Example[]): void {
    this.blockNext = 0;
    this.blockEnd = this.tiles.bytes > CACHE_BYTES ? queries.length : 0;
    if (!this.blockEnd) return;
    this.changedTiles.clear();
    const { tileCount, format } = this;
    const { engine } = this.tiles;
    const block = queries.map((x, i) => {
      this.block[i] ??= { query: new TileQuery(new Vector(engine), format), products: new Vector(engine) };
      this.prepare(this.block[i].query, x);
      this.block[i].products.claim(this.norms.length);
      return this.block[i];
    });
    const panel = Math.max(1, Math.floor(PANEL_STEPS / this.steps));
    for (let first = 0; first < tileCount; first += panel) {
      const count = Math.min(panel, tileCount - first);
      for (let band = 0; band < this.bands; band++)
        for (const { query, products } of block) this.sweep(query, first, count, products, band, band + 1);
    }
  }

  row(x: Example, out: Vector, norm: number): void {
    if (this.blockNext < this.blockEnd && this.block[this.blockNext].query.example === x) {
      const { query, products } = this.block[this.blockNext++];
      products.claim(this.norms.length);
      for (const tile of this.changedTiles) this.sweep(query, tile, 1, products);
      this.finish(products, norm, out);
    } else {
      this.sweep(this.prepare(this.single, x), 0, this.tileCount, out);
      this.finish(out, norm, out);
    }
  }

  release(): void {
    const scratch = this.block.flatMap(({ query, products }) => [query, products]);
    for (const held of [this.tiles, this.norms, this.single, ...scratch]) held.release();
  }

  private finish(products: Vector, norm: number, out: Vector): void {
    const { unit } = this.format;
    applyKernel(this.kernel, unit === 1 ? products : products.scale(unit * unit), this.norms, norm, out);
  }

  private write(slot: number, { indices, values }: Example, factor: number): void {
    const { vectorsPerTile, featuresPerStep } = this.format;
    const cells = this.format.cellsOf(this.tiles.data);
    const paired = featuresPerStep - 1;
    const cellsPerStep = vectorsPerTile * featuresPerStep;
    const first =
      Math.floor(slot / vectorsPerTile) * this.steps * cellsPerStep +
      (slot % vectorsPerTile) * featuresPerStep;
    for (let i = 0; i < indices.length; i++)
      cells[first + (indices[i] >> paired) * cellsPerStep + (indices[i] & paired)] = factor * values[i];
  }

  private prepare(query: TileQuery, x: Example): TileQuery {
    return query.set(x, this.steps, Math.ceil(this.steps / this.bands));
  }

  private sweep({ cuts }: TileQuery, first: number, count: number, out: Vector, from = 0, to = this.bands) {
    const { term, vectorsPerTile } = this.format;
    const tileBytes = this.steps * STEP_BYTES;
    const tile = this.tiles.address + first * tileBytes;
    const target = out.address + first * vectorsPerTile * 8;
    out.engine.simd.sweepTiles(term, tile, tileBytes, count, cuts[from], cuts[to], target, from);
  }
}
