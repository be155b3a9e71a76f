import { expectState, type Part, type State } from '../state.ts';
import type { Engine } from './engine.ts';
import { Vector } from './vector.ts';

/** A squared residual below this share of κ is rounding error: the example lies in the span. */
const RANK_TOLERANCE = 1e-9;

/** r = κ − ‖z‖², the squared distance from the span of a basis in which the example has the coordinates z. */
export function squaredResidual(kappa: number, z: Vector): number {
  const r = kappa - z.dot(z);
  return r > RANK_TOLERANCE * Math.abs(kappa) ? r : 0;
}

function startOf(row: number): number {
  return (row * (row + 1)) / 2;
}

/** The lower triangular L with LLᵀ = K, for a Gram matrix K that grows by a row at a time. */
export class CholeskyFactor implements Part {
  size = 0;
  /** Row i starts at i(i + 1)/2. */
  readonly entries: Vector;
  private readonly stretches: Vector;
  private readonly shears: Vector;

  constructor(engine: Engine) {
    this.entries = new Vector(engine);
    this.stretches = new Vector(engine);
    this.shears = new Vector(engine);
  }

  get bytes(): number {
    return this.entries.bytes;
  }

  /** A view of row i, up to the diagonal. */
  row(i: number): Float64Array {
    return this.entries.data.subarray(startOf(i), startOf(i + 1));
  }

  /** z = L⁻¹z. For a kernel row, this gives the example's coordinates in an orthonormal basis of the span. */
  solveForward(z: Vector): Vector {
    z.engine.simd.solveForward(this.entries.address, this.size, z.address);
    return z;
  }

  /** z = L⁻ᵀz. For such coordinates, this gives the coefficients of the stored vectors. */
  solveBackward(z: Vector): Vector {
    z.engine.simd.solveBackward(this.entries.address, this.size, z.address);
    return z;
  }

  /** Adds the example with the coordinates z and the squared residual r > 0. */
  append(z: Vector, r: number): void {
    const start = this.entries.length;
    const { data } = this.entries.claim(start + this.size + 1);
    data.set(z.data.subarray(0, this.size), start);
    data[start + this.size++] = Math.sqrt(r);
  }

  /** Becomes the factor of a block-diagonal matrix: `corner`, then the matrix of another factor. */
  border(corner: number, inner: CholeskyFactor): this {
    this.size = inner.size + 1;
    const { data } = this.entries.resize(0).resize(startOf(this.size));
    data[0] = Math.sqrt(corner);
    for (let i = 0; i < inner.size; i++) data.set(inner.row(i), startOf(i + 1) + 1);
    return this;
  }

  /** Becomes the factor of factor·K. */
  scale(factor: number): void {
    this.entries.scale(Math.sqrt(factor));
  }

  /** Becomes the factor of K + weight·vvᵀ, given p = L⁻¹v. A negative weight takes out a term added earlier. */
  addOuter(p: Vector, weight: number): void {
    const { entries, size } = this;
    const d = this.stretches.claim(size);
    const beta = this.shears.claim(size);
    // The factor of I + weight·ppᵀ has the diagonal d, and pᵢβⱼ below it.
    for (let j = 0; j < size; j++) {
      const growth = Math.max(1 + weight * p.data[j] * p.data[j], Number.EPSILON);
      d.data[j] = Math.sqrt(growth);
      beta.data[j] = (weight * p.data[j]) / d.data[j];
      weight /= growth;
    }
    p.engine.simd.mixColumns(entries.address, size, p.address, d.address, beta.address);
  }

  save(): State {
    return this.entries.save();
  }

  load(state: State): void {
    this.size = (Math.sqrt(8 * this.entries.load(state).length + 1) - 1) / 2;
    expectState(Number.isInteger(this.size));
  }
}
