// Shrinking (Joachims 1999): a variable that is pressed against its bound will probably stay there, so the solver
// sets it aside and works on short, packed arrays of the others.
import { Vector } from '../engine/vector.ts';
import type { KernelRows, Term } from './kernel-rows.ts';

/** Packing costs as much as many steps, so it waits until this share of the variables can go. */
const WORTH_SHRINKING = 0.3;
/** The SIMD loops work in eights. */
const PADDING = 7;

/** All of a problem's variables, in the symbols of solver.ts. */
export interface Variables {
  beta: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
  /** The gradient; for a variable that is set aside, as it was at that time. */
  g: Float64Array;
  /** k(xᵢ, xᵢ) */
  diagonal: Float64Array;
}

/** Variables that were set aside together, and the β at that time of those that stayed. */
interface Retirement {
  retired: Int32Array;
  stayed: Int32Array;
  betaThen: Float64Array;
}

/** The variables that the solver is working on. Its vectors and kernel rows go by position in `members`. */
export class ActiveSet {
  members: Int32Array = new Int32Array(0);
  readonly g: Vector;
  readonly diagonal: Vector;
  /** 0 where β can rise, and infinite where it cannot. */
  readonly riseBar: Vector;
  /** 0 where β can fall, and infinite where it cannot. */
  readonly fallBar: Vector;
  readonly variables: Variables;
  private readonly rows: KernelRows;
  private readonly order: Int32Array;
  private retirements: Retirement[] = [];

  constructor(rows: KernelRows, variables: Variables) {
    this.rows = rows;
    this.variables = variables;
    this.order = new Int32Array(rows.members.length);
    const vector = () => new Vector(rows.engine, rows.members.length);
    [this.g, this.diagonal, this.riseBar, this.fallBar] = [vector(), vector(), vector(), vector()];
    this.activate(rows.members);
  }

  get size(): number {
    return this.members.length;
  }

  setBeta(position: number, value: number): void {
    const { beta, lower, upper } = this.variables;
    const member = this.members[position];
    beta[member] = value;
    this.riseBar.data[position] = value < upper[member] ? 0 : Infinity;
    this.fallBar.data[position] = value > lower[member] ? 0 : Infinity;
  }

  /** The largest g among those that can rise, and the smallest among those that can fall. */
  extremes(): { top: number; bottom: number } {
    const [g, riseBar, fallBar] = [this.g.data, this.riseBar.data, this.fallBar.data];
    let [top, bottom] = [-Infinity, Infinity];
    for (let k = 0; k < this.size; k++) {
      if (g[k] - riseBar[k] > top) top = g[k] - riseBar[k];
      if (g[k] + fallBar[k] < bottom) bottom = g[k] + fallBar[k];
    }
    return { top, bottom };
  }

  /** Sets aside the variables in no violating pair, if they are enough. Returns the largest violation. */
  shrink(): number {
    const { top, bottom } = this.extremes();
    const [g, riseBar, fallBar] = [this.g.data, this.riseBar.data, this.fallBar.data];
    // Those that stay fill the array from its start and the others from its end, with no branch to mispredict.
    const { order, size } = this;
    let kept = 0;
    for (let k = 0; k < size; k++) {
      order[kept] = order[size - 1 - k + kept] = k;
      kept += Number(g[k] - riseBar[k] >= bottom) | Number(g[k] + fallBar[k] <= top);
    }
    if (top > bottom && size - kept >= WORTH_SHRINKING * size)
      this.retire(order.slice(0, kept), order.slice(kept, size).reverse());
    return top - bottom;
  }

  /** Brings back every variable, with its gradient up to date. It pauses often. */
  *restore(): Generator<void, void> {
    this.storeGradient();
    if (!this.retirements.length) return;
    for (const retirement of this.retirements) yield* this.catchUp(retirement);
    this.retirements = [];
    this.rows.widen();
    this.activate(this.rows.members);
  }

  release(): void {
    for (const vector of [this.g, this.diagonal, this.riseBar, this.fallBar]) vector.release();
  }

  private retire(kept: Int32Array, retired: Int32Array): void {
    for (let k = 0; k < retired.length; k++) retired[k] = this.members[retired[k]];
    this.storeGradient();
    this.rows.narrow(kept);
    const stayed = this.rows.members;
    const betaThen = new Float64Array(stayed.length);
    for (let k = 0; k < stayed.length; k++) betaThen[k] = this.variables.beta[stayed[k]];
    this.retirements.push({ retired, stayed, betaThen });
    this.activate(stayed);
  }

  /** Only the variables that have moved since a retirement can have changed the gradient of the retired. */
  private *catchUp({ retired, stayed, betaThen }: Retirement): Generator<void, void> {
    const { beta, g } = this.variables;
    const moves: Term[] = [];
    for (let k = 0; k < stayed.length; k++) {
      const member = stayed[k];
      if (beta[member] !== betaThen[k]) moves.push({ member, weight: beta[member] - betaThen[k] });
    }
    const changes = yield* this.rows.weightedSum(moves, retired);
    for (let k = 0; k < retired.length; k++) g[retired[k]] -= changes[k];
  }

  private storeGradient(): void {
    for (let k = 0; k < this.size; k++) this.variables.g[this.members[k]] = this.g.data[k];
  }

  private activate(members: Int32Array): void {
    const { beta, g, diagonal } = this.variables;
    this.members = members;
    for (let k = 0; k < members.length; k++) {
      this.g.data[k] = g[members[k]];
      this.diagonal.data[k] = diagonal[members[k]];
      this.setBeta(k, beta[members[k]]);
    }
    for (const bar of [this.riseBar, this.fallBar])
      bar.data.fill(Infinity, members.length, members.length + PADDING);
  }
}
