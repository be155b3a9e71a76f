import type { Engine } from '../engine/engine.ts';
import type { Example } from '../engine/example.ts';
import type { Kernel } from '../engine/kernel.ts';
import { LOOK_AHEAD, SupportSet } from '../engine/support-set.ts';
import { Vector } from '../engine/vector.ts';
import { RowCache } from './row-cache.ts';

/** The kernel matrix of some examples, a row at a time. A row has the same bits whether it is cached or computed. */
export class KernelRows {
  readonly engine: Engine;
  readonly kernel: Kernel;
  private readonly cache: RowCache;
  private readonly computed: Vector;
  private readonly weights: Vector;
  private examples: readonly Example[] = [];
  /** The examples laid out for the engine, from when a row first needs them. */
  private columns: SupportSet | undefined;

  constructor(engine: Engine, kernel: Kernel, cacheBytes: number) {
    this.engine = engine;
    this.kernel = kernel;
    this.cache = new RowCache(engine, cacheBytes);
    this.computed = new Vector(engine);
    this.weights = new Vector(engine);
  }

  reset(examples: readonly Example[]): void {
    this.replace(examples);
    this.cache.reset(examples.length);
  }

  /** Keeps only the examples at these positions, which ascend. */
  narrow(kept: Int32Array): void {
    this.replace(Array.from(kept, (position) => this.examples[position]));
    this.cache.narrow(kept);
  }

  /** The address of row i. It stays valid while one more row is fetched. */
  row(i: number): number {
    return this.cache.find(i) ?? this.cache.add(i, this.layOut().row(this.examples[i], this.computed));
  }

  /** Σ weightᵢ·k(xᵢ, query) for each query. It pauses often. */
  *weightedSums(weights: readonly number[], queries: readonly Example[]): Generator<void, Float64Array> {
    const columns = this.layOut();
    this.weights.claim(weights.length).data.set(weights);
    const sums = new Float64Array(queries.length);
    for (let start = 0; start < queries.length; start += LOOK_AHEAD) {
      const block = queries.slice(start, start + LOOK_AHEAD);
      columns.lookAhead(block);
      block.forEach((x, i) => (sums[start + i] = columns.row(x, this.computed).dot(this.weights)));
      yield;
    }
    return sums;
  }

  private layOut(): SupportSet {
    return (this.columns ??= new SupportSet(this.engine, this.kernel, this.examples));
  }

  private replace(examples: readonly Example[]): void {
    this.columns?.release();
    this.columns = undefined;
    this.examples = examples;
  }
}
