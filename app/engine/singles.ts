import type { Engine } from './engine.ts';

/** The widest step of the float32 loops. */
const LANES = 8;

export const padded = (length: number, multiple = LANES) => Math.ceil(length / multiple) * multiple;

/** A matrix of float32 in the engine's memory, row after row. It starts as zeros. */
export class Singles {
  readonly data: Float32Array;
  readonly address: number;
  readonly columns: number;

  constructor(engine: Engine, rows: number, columns: number) {
    const length = padded(rows * columns);
    const { buffer, byteOffset } = engine.allocate(length / 2);
    this.data = new Float32Array(buffer, byteOffset, length);
    this.address = byteOffset;
    this.columns = columns;
  }

  /** The address of a row. */
  row(index: number): number {
    return this.address + 4 * index * this.columns;
  }
}
