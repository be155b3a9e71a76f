import { expectState, type Part, type State } from '../core/state.ts';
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

/** The lower triangular L with LLᵀ = K, for a positive definite K that changes a row or a term at a time. */
export class CholeskyFactor implements Part {
  size = 0;
  /** Row i starts at i(i + 1)/2. */
  readonly entries: Vector;
  private readonly stretches: Vector;
  private readonly shears: Vector;
  private readonly lostColumn: Vector;

  constructor(engine: Engine) {
    this.entries = new Vector(engine);
    this.stretches = new Vector(engine);
    this.shears = new Vector(engine);
    this.lostColumn = new Vector(engine);
  }

  get bytes(): number {
    return this.entries.bytes;
  }

  column(j: number, out: Vector): Vector {
    const { data } = out.resize(0).resize(this.size);
    for (let i = j; i < this.size; i++) data[i] = this.entries.data[startOf(i) + j];
    return out;
  }

  /** v = Lv */
  multiply(v: Vector): Vector {
    const { simd } = v.engine;
    for (let i = this.size - 1; i >= 0; i--) v.data[i] = simd.dot(this.addressOf(i), v.address, i + 1);
    return v;
  }

  /** v = Lᵀv */
  multiplyTransposed(v: Vector): Vector {
    for (let i = 0; i < this.size; i++) {
      const entry = v.data[i];
      v.data[i] = 0;
      v.engine.simd.addScaled(v.address, this.addressOf(i), entry, i + 1);
    }
    return v;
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

  /** v = K⁻¹v */
  solve(v: Vector): Vector {
    return this.solveBackward(this.solveForward(v));
  }

  /** Column j of K⁻¹. */
  inverseColumn(j: number, out: Vector): Vector {
    out.resize(0).resize(this.size).data[j] = 1;
    return this.solve(out);
  }

  /** Adds the example with the coordinates z and the squared residual r > 0. */
  append(z: Vector, r: number): void {
    const start = this.entries.length;
    const { data } = this.entries.claim(start + this.size + 1);
    data.set(z.data.subarray(0, this.size), start);
    data[start + this.size++] = Math.sqrt(r);
  }

  /** Takes row and column j out of K. */
  remove(j: number): void {
    const lost = this.column(j, this.lostColumn);
    lost.remove(j);
    const { data } = this.entries;
    for (let i = j + 1; i < this.size; i++) {
      data.copyWithin(startOf(i - 1), startOf(i), startOf(i) + j);
      data.copyWithin(startOf(i - 1) + j, startOf(i) + j + 1, startOf(i + 1));
    }
    this.entries.claim(startOf(--this.size));
    this.addOuter(this.solveForward(lost), 1);
  }

  /** Becomes the factor of a block-diagonal matrix: `corner`, then the matrix of another factor. */
  border(corner: number, inner: CholeskyFactor): this {
    this.size = inner.size + 1;
    const { data } = this.entries.resize(0).resize(startOf(this.size));
    data[0] = Math.sqrt(corner);
    for (let i = 0; i < inner.size; i++) {
      data.set(inner.entries.data.subarray(startOf(i), startOf(i + 1)), startOf(i + 1) + 1);
    }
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

  private addressOf(row: number): number {
    return this.entries.address + 8 * startOf(row);
  }
}
