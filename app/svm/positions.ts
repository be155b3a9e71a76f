import type { Engine } from '../engine/engine.ts';
import { Vector } from '../engine/vector.ts';

/** Ascending positions in a row, held where the SIMD loops can read them. */
export class Positions {
  values: Int32Array = new Int32Array(0);
  private readonly memory: Vector;

  constructor(engine: Engine) {
    this.memory = new Vector(engine);
  }

  set(values: Int32Array): this {
    const { data, address } = this.memory.claim(Math.ceil(values.length / 2));
    new Int32Array(data.buffer, address, values.length).set(values);
    this.values = values;
    return this;
  }

  /** Copies those entries of the row at one address to another, which may overlap it from below. */
  gather(from: number, to: number): void {
    this.memory.engine.simd.gather(to, from, this.memory.address, this.values.length);
  }
}
