import { type Part, readDoubles, type State } from '../core/state.ts';
import type { Engine } from './engine.ts';

/** Room past the end, for the loops that work in whole tiles. */
const SLACK = 32;

/** A growable array of doubles in the engine's memory. */
export class Vector implements Part {
  /** Longer than the vector, and replaced when the vector grows. */
  data: Float64Array;
  address: number;
  length: number;
  readonly engine: Engine;

  constructor(engine: Engine, length = 0) {
    this.engine = engine;
    this.data = engine.allocate(length + SLACK);
    this.address = this.data.byteOffset;
    this.length = length;
  }

  get bytes(): number {
    return this.length * 8;
  }

  /** Sets the length of a vector that is about to be overwritten: new entries hold anything. */
  claim(length: number): this {
    if (length + SLACK > this.data.length) {
      const grown = this.engine.allocate(Math.max(length, Math.floor(this.data.length * 1.5)) + SLACK);
      grown.set(this.data.subarray(0, this.length));
      this.engine.release(this.data);
      this.data = grown;
      this.address = grown.byteOffset;
    }
    this.length = length;
    return this;
  }

  /** New entries are 0. */
  resize(length: number): this {
    const before = this.length;
    this.claim(length).data.fill(0, before, length);
    return this;
  }

  push(value: number): void {
    this.claim(this.length + 1).data[this.length - 1] = value;
  }

  remove(index: number): void {
    this.data.copyWithin(index, index + 1, this.length--);
  }

  /** Becomes factor·other. */
  assign(other: Vector, factor = 1): this {
    this.claim(other.length);
    this.engine.simd.scaleInto(this.address, other.address, factor, other.length);
    return this;
  }

  scale(factor: number): this {
    return this.assign(this, factor);
  }

  negate(): void {
    this.scale(-1);
  }

  /** Over the entries that both have. */
  dot(other: Vector): number {
    return this.engine.simd.dot(this.address, other.address, Math.min(this.length, other.length));
  }

  /** Over the entries that both have. */
  addScaled(other: Vector, factor: number): this {
    this.engine.simd.addScaled(this.address, other.address, factor, Math.min(this.length, other.length));
    return this;
  }

  /** A copy outside the engine's memory. */
  save(): Float64Array {
    return this.data.slice(0, this.length);
  }

  load(state: State): this {
    const values = readDoubles(state);
    this.claim(values.length).data.set(values);
    return this;
  }

  /** Hands its memory back to an engine that outlives it. The vector must not be used again. */
  release(): void {
    this.engine.release(this.data);
  }
}
