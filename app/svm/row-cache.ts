import type { Vector } from '../engine/vector.ts';
import type { Positions } from './positions.ts';

const ABSENT = -1;

interface Slot {
  row: number;
  lastUse: number;
}

/** Even, so that every row is aligned for the SIMD loops. */
function strideOf(size: number): number {
  return size + (size % 2);
}

/** The doubles that so many rows of that size take. */
export function roomFor(rows: number, size: number): number {
  return rows * strideOf(size);
}

/** Rows of a square matrix in a bounded piece of the engine's memory. The least recently used row makes way. */
export class RowCache {
  private readonly memory: Float64Array;
  private readonly size: number;
  private readonly slots: Slot[] = [];
  private readonly slotOfRow: Int32Array;
  private clock = 0;

  /** The memory must have room for a row. What no row reaches is never touched. */
  constructor(memory: Float64Array, size: number) {
    this.memory = memory;
    this.size = size;
    this.slotOfRow = new Int32Array(size).fill(ABSENT);
  }

  /** The row's address, if it is held. */
  find(row: number): number | undefined {
    const slot = this.slotOfRow[row];
    if (slot === ABSENT) return undefined;
    this.slots[slot].lastUse = ++this.clock;
    return this.addressOf(slot);
  }

  /** Makes room for a row, and returns the address at which to write it. */
  admit(row: number): number {
    const slot = this.freeSlot();
    this.assign(slot, row, ++this.clock);
    return this.addressOf(slot);
  }

  /** Copies the row in, and returns its address. */
  add(row: number, values: Vector): number {
    const address = this.admit(row);
    values.engine.simd.scaleInto(address, values.address, 1, this.size);
    return address;
  }

  /** Hands its memory on to a cache of only these rows and columns. The shorter rows leave room for more. */
  narrow(kept: Positions): RowCache {
    const narrowed = new RowCache(this.memory, kept.values.length);
    narrowed.clock = this.clock;
    const renumbered = new Int32Array(this.size).fill(ABSENT);
    for (let k = 0; k < kept.values.length; k++) renumbered[kept.values[k]] = k;
    this.slots.forEach(({ row, lastUse }, before) => {
      if (renumbered[row] === ABSENT) return;
      const slot = narrowed.slots.length;
      kept.gather(this.addressOf(before), narrowed.addressOf(slot));
      narrowed.assign(slot, renumbered[row], lastUse);
    });
    return narrowed;
  }

  private addressOf(slot: number): number {
    return this.memory.byteOffset + 8 * roomFor(slot, this.size);
  }

  private assign(slot: number, row: number, lastUse: number): void {
    this.slots[slot] = { row, lastUse };
    this.slotOfRow[row] = slot;
  }

  private freeSlot(): number {
    const { slots } = this;
    if (roomFor(slots.length + 1, this.size) <= this.memory.length) return slots.length;
    let oldest = 0;
    for (let slot = 1; slot < slots.length; slot++)
      if (slots[slot].lastUse < slots[oldest].lastUse) oldest = slot;
    this.slotOfRow[slots[oldest].row] = ABSENT;
    return oldest;
  }
}
