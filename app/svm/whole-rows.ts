import type { Engine } from '../engine/engine.ts';
import type { Example } from '../core/example.ts';
import type { Kernel } from '../engine/kernel.ts';
import { SupportSet } from '../engine/support-set.ts';
import { Vector } from '../engine/vector.ts';
import { RowCache } from './row-cache.ts';

/** For classes so small that a pair's kernel matrix fits in memory: no row of a pair is computed twice. */
export class WholeRows {
  private readonly classes: SupportSet[];
  private readonly memory: [Float64Array, Float64Array];
  private readonly scratch: Vector;
  private pair: SupportSet[] = [];
  private cache: RowCache;
  /** The first class against itself, which serves all the pairs that begin with that class. */
  private shared: RowCache;

  /** Each of the two pieces of memory has room for the largest pair's matrix. */
  constructor(
    engine: Engine,
    kernel: Kernel,
    classes: readonly (readonly Example[])[],
    memory: [Float64Array, Float64Array],
  ) {
    this.classes = classes.map((examples) => new SupportSet(engine, kernel, examples));
    this.memory = memory;
    this.scratch = new Vector(engine);
    this.cache = this.shared = new RowCache(memory[0], 0);
  }

  /** From now on the matrix is that of the examples of class a, then those of class b. */
  select(a: number, b: number): void {
    const [first, second] = [this.classes[a], this.classes[b]];
    this.cache = new RowCache(this.memory[0], first.size + second.size);
    if (first !== this.pair[0]) this.shared = new RowCache(this.memory[1], first.size);
    this.pair = [first, second];
  }

  /** The row's address. */
  row(member: number): number {
    return this.cache.find(member) ?? this.assemble(member);
  }

  release(): void {
    for (const held of [...this.classes, this.scratch]) held.release();
  }

  private assemble(member: number): number {
    const { pair, shared, scratch } = this;
    const [first, second] = pair;
    const isFirst = member < first.size;
    const x = isFirst ? first.vectors[member] : second.vectors[member - first.size];
    const left =
      isFirst && this.classes.length > 2
        ? (shared.find(member) ?? shared.add(member, first.row(x, scratch)))
        : first.row(x, scratch).address;
    const address = this.cache.admit(member);
    const { simd } = scratch.engine;
    simd.scaleInto(address, left, 1, first.size);
    simd.scaleInto(address + 8 * first.size, second.row(x, scratch).address, 1, second.size);
    return address;
  }
}
