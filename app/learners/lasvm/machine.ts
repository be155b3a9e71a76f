// One class against another, in the symbols of svm/solver.ts: f(x) = Σ βᵢ k(xᵢ, x) + bias, and gᵢ = yᵢ − Σ βⱼ k(xⱼ, xᵢ).
import { readList, type State } from '../../core/state.ts';
import type { Vector } from '../../engine/vector.ts';
import { TOLERANCE } from '../../svm/solver.ts';
import type { Pool } from './pool.ts';
import { Side } from './side.ts';

/** Stands in for a curvature that is zero (equal rows) or negative (an indefinite kernel). */
const FLAT = 1e-12;
/** The paper's is 0. The boundary still moves, and an example that is dropped too early cannot come back. */
const CLEARANCE = 0.25;

/** A β, by its side and slot, and its slope. */
interface Variable {
  side: number;
  slot: number;
  g: number;
}

/** The riser with the largest g and the faller with the smallest. Where there is none, its g is infinite. */
interface Extremes {
  top: Variable;
  bottom: Variable;
}

/** An example's kernel values against each side. */
export type Rows = readonly [Vector, Vector];

export class Machine {
  readonly sides: readonly [Side, Side];
  private readonly roundRows: Rows;
  private readonly scratch: readonly [Rows, Rows];
  private known: Extremes | undefined;

  /** It is positive for the first pool's class. */
  constructor(first: Pool, second: Pool, C: number, scratch: readonly [Rows, Rows]) {
    this.sides = [new Side(first, 1, C), new Side(second, -1, C)];
    this.roundRows = [first.row, second.row];
    this.scratch = scratch;
  }

  /** It has met both its classes. */
  get isStarted(): boolean {
    return this.sides[0].pool.size > 0 && this.sides[1].pool.size > 0;
  }

  get bias(): number {
    if (!this.isStarted) return Math.sign(this.sides[0].pool.size - this.sides[1].pool.size);
    return this.extremes.top.g / 2 + this.extremes.bottom.g / 2;
  }

  private get extremes(): Extremes {
    if (this.known) return this.known;
    // A step of no length leaves g as it is.
    const anyRows = [this.sides[0].beta, this.sides[1].beta] as const;
    return this.descend(anyRows, anyRows, 0);
  }

  /** f without its bias, on the round's example. */
  sum(): number {
    return this.sides[0].beta.dot(this.roundRows[0]) + this.sides[1].beta.dot(this.roundRows[1]);
  }

  /** PROCESS: takes in the round's example, and steps with it and the partner that violates most. */
  process(label: number, slot: number): void {
    const { top, bottom } = this.extremes;
    const side = this.sideOf(label);
    const { y } = this.sides[side];
    const own = { side, slot, g: y - this.sum() };
    this.sides[side].set(slot, 0, own.g);
    if (y > 0 ? own.g >= top.g : own.g <= bottom.g) this.known = undefined;
    if (y > 0) this.step(own, bottom, this.roundRows);
    else this.step(top, own, undefined, this.roundRows);
  }

  /** REPROCESS: steps with the pair that violates most. */
  reprocess(): void {
    this.step(this.extremes.top, this.extremes.bottom);
  }

  /** Whether an example with a β of 0 is well clear of being part of a violating pair. */
  isNeedless(label: number, slot: number): boolean {
    const { top, bottom } = this.extremes;
    return this.sideOf(label)
      ? this.sides[1].g(slot) >= top.g + CLEARANCE
      : this.sides[0].g(slot) <= bottom.g - CLEARANCE;
  }

  drop(label: number, slot: number): void {
    const side = this.sideOf(label);
    const extreme = side ? this.known?.bottom : this.known?.top;
    if (extreme?.side === side && extreme.slot === slot) this.known = undefined;
    this.sides[side].bar(slot);
  }

  save(): State {
    return this.sides.map((side) => side.save());
  }

  load(state: State): void {
    readList(state, 2).forEach((own, side) => this.sides[side].load(own));
  }

  private sideOf(label: number): number {
    return Number(label !== this.sides[0].pool.label);
  }

  /** If the pair violates, raises βᵢ and lowers βⱼ by as much, to the best point within their bounds. */
  private step(i: Variable, j: Variable, givenI?: Rows, givenJ?: Rows): void {
    if (!(i.g - j.g > TOLERANCE)) return;
    const rowsI = givenI ?? this.rowsOf(i, this.scratch[0]);
    const rowsJ = givenJ ?? this.rowsOf(j, this.scratch[1]);
    const curvature =
      rowsI[i.side].data[i.slot] + rowsJ[j.side].data[j.slot] - 2 * rowsI[j.side].data[j.slot];
    const [riser, faller] = [this.sides[i.side], this.sides[j.side]];
    const [betaI, betaJ] = [riser.beta.data[i.slot], faller.beta.data[j.slot]];
    const [roomAbove, roomBelow] = [riser.upper - betaI, betaJ - faller.lower];
    const length = Math.min((i.g - j.g) / Math.max(curvature, FLAT), roomAbove, roomBelow);
    // A variable that reaches its bound gets it exactly, whatever the rounding.
    riser.set(i.slot, length === roomAbove ? riser.upper : betaI + length);
    faller.set(j.slot, length === roomBelow ? faller.lower : betaJ - length);
    this.descend(rowsI, rowsJ, length);
  }

  private rowsOf({ side, slot }: Variable, out: Rows): Rows {
    const x = this.sides[side].pool.support.vectors[slot];
    this.sides.forEach(({ pool }, other) => pool.support.row(x, out[other]));
    return out;
  }

  /** Brings g up to date with a step, and finds its extremes on the way. */
  private descend(rowsI: Rows, rowsJ: Rows, length: number): Extremes {
    let top = { side: 0, slot: -1, g: -Infinity };
    let bottom = { side: 0, slot: -1, g: Infinity };
    for (let side = 0; side < 2; side++) {
      const own = this.sides[side];
      const riser = own.risers.step(rowsI[side], rowsJ[side], length);
      const faller = own.fallers.step(rowsJ[side], rowsI[side], length);
      if (riser >= 0 && own.g(riser) > top.g) top = { side, slot: riser, g: own.g(riser) };
      if (faller >= 0 && own.g(faller) < bottom.g) bottom = { side, slot: faller, g: own.g(faller) };
    }
    return (this.known = { top, bottom });
  }
}
