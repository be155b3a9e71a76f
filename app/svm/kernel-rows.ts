import type { Engine } from '../engine/engine.ts';
import type { Example } from '../core/example.ts';
import type { Kernel } from '../engine/kernel.ts';
import { isBinary } from '../engine/layouts/bits.ts';
import { widthOf } from '../engine/layouts/layout.ts';
import { LOOK_AHEAD, SupportSet } from '../engine/support-set.ts';
import { Vector } from '../engine/vector.ts';
import { Positions } from './positions.ts';
import { roomFor, RowCache } from './row-cache.ts';
import { WholeRows } from './whole-rows.ts';

/** Rows of 0/1 features this narrow are computed faster than they are read from beyond the processor's own cache. */
const CHEAP_WIDTH = 256;
const CHEAP_CACHE_DOUBLES = 2 ** 20;
/** Problems that need no more than this leave the rest of the cache unreserved, so the heap need not grow for them. */
const SMALL_CACHE_DOUBLES = 2 ** 17;

export interface Term {
  member: number;
  weight: number;
}

/** Rows of the kernel matrix, over some of its columns. */
interface Columns {
  /** Valid until the next call. */
  row(member: number): Vector;
  lookAhead?(members: readonly number[]): void;
  release?(): void;
}

/**
 * The kernel matrix of a pair of classes, narrowed to some members, a row at a time. A row has the same bits
 * wherever it comes from, so the cache's size changes no result.
 */
export class KernelRows {
  readonly engine: Engine;
  readonly kernel: Kernel;
  readonly cacheBytes: number;
  /** The examples that are in the matrix now, by their place in the problem. */
  members: Int32Array = new Int32Array(0);
  /** Those of the selected pair's first class, then those of its second. */
  examples: readonly Example[] = [];
  private memory: Float64Array;
  private readonly scratch: Vector;
  private readonly sum: Vector;
  private readonly positions: Positions;
  private classes: readonly (readonly Example[])[] = [];
  private cacheMemory: Float64Array;
  private cache: RowCache;
  /** For the members, from when a row first needs them. */
  private columns: Columns | undefined;
  private whole: WholeRows | undefined;

  constructor(engine: Engine, kernel: Kernel, cacheBytes: number) {
    this.engine = engine;
    this.kernel = kernel;
    this.cacheBytes = cacheBytes;
    this.memory = engine.reserve(SMALL_CACHE_DOUBLES);
    this.scratch = new Vector(engine);
    this.sum = new Vector(engine);
    this.positions = new Positions(engine);
    this.cacheMemory = this.memory;
    this.cache = new RowCache(this.cacheMemory, 0);
  }

  /** Starts on new examples, given class by class. It may be told to use only some of its cache. */
  load(classes: readonly (readonly Example[])[], cacheBytes = this.cacheBytes): void {
    const [largest = 0, second = 0] = classes.map((examples) => examples.length).sort((p, q) => q - p);
    const size = largest + second;
    const isCheap = classes.flat().every((x) => widthOf(x) <= CHEAP_WIDTH && isBinary(x));
    const room = Math.max(
      roomFor(2, size),
      Math.min(Math.floor(cacheBytes / 8), isCheap ? CHEAP_CACHE_DOUBLES : Infinity),
    );
    const matrix = roomFor(size, size);
    this.dropColumns();
    this.whole?.release();
    this.whole = undefined;
    this.classes = classes;
    if (Math.min(room, 3 * matrix) > this.memory.length) {
      this.engine.release(this.memory);
      this.memory = this.engine.reserve(room);
    }
    const memory = this.memory.subarray(0, room);
    const third = (index: number) => memory.subarray(index * matrix, (index + 1) * matrix);
    if (room >= 3 * matrix)
      this.whole = new WholeRows(this.engine, this.kernel, classes, [third(1), third(2)]);
    this.cacheMemory = this.whole ? third(0) : memory;
  }

  /** Starts on the problem of one class against another. */
  select(a: number, b: number): void {
    this.examples = this.classes[a].concat(this.classes[b]);
    this.whole?.select(a, b);
    this.widen();
  }

  /** Makes every example a member again. */
  widen(): void {
    this.dropColumns();
    this.members = new Int32Array(this.examples.length);
    for (let member = 0; member < this.members.length; member++) this.members[member] = member;
    this.cache = new RowCache(this.cacheMemory, this.members.length);
  }

  /** Keeps only the members at these positions, which ascend. */
  narrow(kept: Int32Array): void {
    this.dropColumns();
    this.members = kept.map((position) => this.members[position]);
    this.cache = this.cache.narrow(this.positions.set(kept));
  }

  /** The address of the row of the member at that position. It stays valid while one more row is fetched. */
  row(position: number): number {
    if (this.whole && this.members.length === this.examples.length) return this.whole.row(position);
    const held = this.cache.find(position);
    if (held !== undefined) return held;
    this.columns ??= this.columnsOf(this.members);
    return this.cache.add(position, this.columns.row(this.members[position]));
  }

  /** Σ weight·k(member, z) for each example z at these places in the problem. It pauses often. */
  *weightedSum(terms: readonly Term[], places: Int32Array): Generator<void, Float64Array> {
    this.dropColumns();
    const columns = (this.columns = this.columnsOf(places));
    this.sum.claim(0).resize(places.length);
    for (let start = 0; start < terms.length; start += LOOK_AHEAD) {
      const block = terms.slice(start, start + LOOK_AHEAD);
      columns.lookAhead?.(block.map((term) => term.member));
      for (const { member, weight } of block) this.sum.addScaled(columns.row(member), weight);
      yield;
    }
    this.dropColumns();
    return this.sum.save();
  }

  private dropColumns(): void {
    this.columns?.release?.();
    this.columns = undefined;
  }

  private columnsOf(places: Int32Array): Columns {
    const { whole, examples, scratch } = this;
    if (whole) {
      const positions = this.positions.set(places);
      return {
        row(member) {
          positions.gather(whole.row(member), scratch.claim(places.length).address);
          return scratch;
        },
      };
    }
    const set = new SupportSet(
      this.engine,
      this.kernel,
      Array.from(places, (place) => examples[place]),
    );
    return {
      row: (member) => set.row(examples[member], scratch),
      lookAhead: (members) => set.lookAhead(members.map((member) => examples[member])),
      release: () => set.release(),
    };
  }
}
