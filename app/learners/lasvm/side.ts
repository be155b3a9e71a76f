import { readDoubles, readField, type State } from '../../core/state.ts';
import { Vector } from '../../engine/vector.ts';
import type { Pool } from './pool.ts';

/** The loop that steps works in eights, and needs the entries past the end barred. */
const PADDING = 8;

/** Finds the largest entry among those that are not barred. */
class Ranking {
  readonly values: Vector;
  /** 0 for an entry that takes part, Infinity for the others. */
  private readonly bars: Vector;

  constructor({ support: { engine } }: Pool) {
    this.values = new Vector(engine);
    this.bars = new Vector(engine);
  }

  set(slot: number, value: number, takesPart: boolean): void {
    if (slot === this.values.length) {
      this.values.push(value);
      this.bars.claim(slot + 1).data.fill(Infinity, slot, slot + PADDING);
    }
    this.values.data[slot] = value;
    this.bars.data[slot] = takesPart ? 0 : Infinity;
  }

  /** values −= step·(a − b). Returns the slot of the largest, or −1 if all are barred. */
  step(a: Vector, b: Vector, step: number): number {
    const { address, length, engine } = this.values;
    return engine.simd.stepAndFindSteepest(address, this.bars.address, a.address, b.address, step, length);
  }
}

/** One class's variables in a machine: a β and its slope g for each slot of the pool. */
export class Side {
  readonly pool: Pool;
  readonly y: number;
  readonly lower: number;
  readonly upper: number;
  readonly beta: Vector;
  /** g, among the β that can rise. */
  readonly risers: Ranking;
  /** −g, among the β that can fall. */
  readonly fallers: Ranking;

  /** Examples that the pool already holds start with a β of 0, as under f = 0. */
  constructor(pool: Pool, y: number, C: number) {
    this.pool = pool;
    this.y = y;
    this.lower = Math.min(0, y * C);
    this.upper = Math.max(0, y * C);
    this.beta = new Vector(pool.support.engine);
    this.risers = new Ranking(pool);
    this.fallers = new Ranking(pool);
    for (let slot = 0; slot < pool.support.size; slot++) this.set(slot, 0, y);
    for (const slot of pool.gaps) this.bar(slot);
  }

  g(slot: number): number {
    return this.risers.values.data[slot];
  }

  set(slot: number, beta: number, g = this.g(slot)): void {
    if (slot === this.beta.length) this.beta.push(0);
    const change = Number(beta !== 0) - Number(this.beta.data[slot] !== 0);
    if (change) this.pool.countUse(slot, change);
    this.beta.data[slot] = beta;
    this.risers.set(slot, g, beta < this.upper);
    this.fallers.set(slot, -g, beta > this.lower);
  }

  /** Leaves a dropped example out of every choice. */
  bar(slot: number): void {
    for (const ranking of [this.risers, this.fallers]) ranking.set(slot, ranking.values.data[slot], false);
  }

  save(): State {
    return { beta: this.beta.save(), g: this.risers.values.save() };
  }

  load(state: State): void {
    const { support, gaps } = this.pool;
    const g = readDoubles(readField(state, 'g'), support.size);
    readDoubles(readField(state, 'beta'), support.size).forEach((beta, slot) =>
      this.set(slot, beta, g[slot]),
    );
    for (const slot of gaps) this.bar(slot);
  }
}
