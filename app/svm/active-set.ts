// Shrinking (Joachims 1999): a variable that is pressed against its bound will probably stay there, so the solver
// sets it aside and works on short, packed arrays of the others.
import type { Example } from '../engine/example.ts';
import { Vector } from '../engine/vector.ts';
import type { KernelRows } from './kernel-rows.ts';

/** Packing costs as much as many steps, so it waits until this share of the variables can go. */
const WORTH_SHRINKING = 0.2;
/** The SIMD loops work in fours. */
const PADDING = 3;

/** All of a problem's variables, in the symbols of solver.ts. */
export interface Variables {
  examples: readonly Example[];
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
  private retirements: Retirement[] = [];

  constructor(rows: KernelRows, variables: Variables) {
    this.rows = rows;
    this.variables = variables;
    const vector = () => new Vector(rows.engine, variables.examples.length);
    [this.g, this.diagonal, this.riseBar, this.fallBar] = [vector(), vector(), vector(), vector()];
    this.activateAll();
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

  /** Sets aside the variables that are in no violating pair, if there are enough of them. */
  shrink(): void {
    const { top, bottom } = this.extremes();
    if (!(top > bottom)) return;
    const { members, variables } = this;
    const [g, riseBar, fallBar] = [this.g.data, this.riseBar.data, this.fallBar.data];
    const kept: number[] = [];
    const retired: number[] = [];
    for (let k = 0; k < members.length; k++) {
      if (g[k] - riseBar[k] >= bottom || g[k] + fallBar[k] <= top) kept.push(k);
      else retired.push(members[k]);
    }
    if (retired.length < WORTH_SHRINKING * members.length) return;
    const positions = new Int32Array(kept);
    const stayed = positions.map((position) => members[position]);
    const betaThen = new Float64Array(stayed.length).map((_, k) => variables.beta[stayed[k]]);
    this.retirements.push({ retired: new Int32Array(retired), stayed, betaThen });
    this.storeGradient();
    this.activate(stayed);
    this.rows.narrow(positions);
  }

  /** Brings back every variable, with its gradient up to date. It pauses often. */
  *restore(): Generator<void, void> {
    this.storeGradient();
    if (!this.retirements.length) return;
    for (const retirement of this.retirements) yield* this.catchUp(retirement);
    this.retirements = [];
    this.activateAll();
  }

  release(): void {
    for (const vector of [this.g, this.diagonal, this.riseBar, this.fallBar]) vector.release();
  }

  /** Only the variables that have moved since a retirement can have changed the gradient of the retired. */
  private *catchUp({ retired, stayed, betaThen }: Retirement): Generator<void, void> {
    const { examples, beta, g } = this.variables;
    const moved: Example[] = [];
    const moves: number[] = [];
    stayed.forEach((member, k) => {
      if (beta[member] === betaThen[k]) return;
      moved.push(examples[member]);
      moves.push(beta[member] - betaThen[k]);
    });
    this.rows.reset(moved);
    const queries = Array.from(retired, (member) => examples[member]);
    const changes = yield* this.rows.weightedSums(moves, queries);
    retired.forEach((member, k) => (g[member] -= changes[k]));
  }

  private storeGradient(): void {
    for (let k = 0; k < this.size; k++) this.variables.g[this.members[k]] = this.g.data[k];
  }

  private activateAll(): void {
    const { examples } = this.variables;
    this.activate(new Int32Array(examples.length).map((_, member) => member));
    this.rows.reset(examples);
  }

  private activate(members: Int32Array): void {
    const { beta, g, diagonal } = this.variables;
    this.members = members;
    for (let k = 0; k < members.length; k++) {
      this.g.data[k] = g[members[k]];
      this.diagonal.data[k] = diagonal[members[k]];
      this.setBeta(k, beta[members[k]]);
    }
    this.fallBar.data.fill(Infinity, members.length, members.length + PADDING);
  }
}
