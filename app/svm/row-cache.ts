import type { Engine } from '../engine/engine.ts';
import { Vector } from '../engine/vector.ts';

const ABSENT = -1;

interface Slot {
  row: number;
  lastUse: number;
}

/** Rows of a square matrix in one block of bounded size. The least recently used row makes way for a new one. */
export class RowCache {
  private readonly block: Vector;
  private readonly positions: Vector;
  private readonly capacity: number;
  private size = 0;
  private slots: Slot[] = [];
  private slotOfRow = new Int32Array(0);
  private clock = 0;

  /** Whatever the bytes, it has room for the two rows of a step. Memory that no row reaches is never touched. */
  constructor(engine: Engine, bytes: number) {
    this.capacity = Math.floor(bytes / 8);
    this.block = new Vector(engine, this.capacity);
    this.positions = new Vector(engine);
  }

  /** Empties it, for a matrix with that many rows and columns. */
  reset(size: number): void {
    this.size = size;
    this.slots = [];
    this.slotOfRow = new Int32Array(size).fill(ABSENT);
    this.block.claim(Math.max(this.capacity, 2 * this.stride));
  }

  /** The row's address, if it is held. */
  find(row: number): number | undefined {
    const slot = this.slotOfRow[row];
    if (slot === ABSENT) return undefined;
    this.slots[slot].lastUse = ++this.clock;
    return this.addressOf(slot);
  }

  /** Copies the row in, and returns its address. */
  add(row: number, values: Vector): number {
    const slot = this.freeSlot();
    this.assign(slot, row, ++this.clock);
    values.engine.simd.scaleInto(this.addressOf(slot), values.address, 1, this.size);
    return this.addressOf(slot);
  }

  /** Keeps only these rows and columns, which ascend. The shorter rows move together and leave room for more. */
  narrow(kept: Int32Array): void {
    const { slots, stride, block, positions } = this;
    new Int32Array(positions.claim(kept.length).data.buffer, positions.address).set(kept);
    const renumbered = new Int32Array(this.size).fill(ABSENT);
    for (let k = 0; k < kept.length; k++) renumbered[kept[k]] = k;
    this.reset(kept.length);
    slots.forEach(({ row, lastUse }, before) => {
      if (renumbered[row] === ABSENT) return;
      const slot = this.slots.length;
      const source = block.address + 8 * stride * before;
      block.engine.simd.gather(this.addressOf(slot), source, positions.address, kept.length);
      this.assign(slot, renumbered[row], lastUse);
    });
  }

  /** Even, so that every row is aligned for the SIMD loops. */
  private get stride(): number {
    return this.size + (this.size % 2);
  }

  private addressOf(slot: number): number {
    return this.block.address + 8 * this.stride * slot;
  }

  private assign(slot: number, row: number, lastUse: number): void {
    this.slots[slot] = { row, lastUse };
    this.slotOfRow[row] = slot;
  }

  private freeSlot(): number {
    const { slots } = this;
    if ((slots.length + 1) * this.stride <= this.block.length) return slots.length;
    let oldest = 0;
    for (let slot = 1; slot < slots.length; slot++)
      if (slots[slot].lastUse < slots[oldest].lastUse) oldest = slot;
    this.slotOfRow[slots[oldest].row] = ABSENT;
    return oldest;
  }
}
