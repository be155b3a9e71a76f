import { EigenvalueDecomposition } from 'ml-matrix';
import { expectState, type Part, readList, type State } from '../../core/state.ts';
import type { Engine } from '../../engine/engine.ts';
import type { SupportSet } from '../../engine/support-set.ts';
import { Vector } from '../../engine/vector.ts';
import type { Coefficients } from '../kit/coefficients.ts';
import type { Round } from '../kit/learner.ts';

/** An eigenvalue below this share of the largest is rounding error. */
const RANK_TOLERANCE = 1e-9;

/** The leading eigenvectors of a support set's Gram matrix K = VDVᵀ. It projects as a `Basis` does. */
export class Eigenbasis implements Part {
  private readonly rank: number;
  /** The columns of VD^−½. */
  private axes: Vector[] = [];
  private readonly d: Vector;

  constructor(engine: Engine, rank: number) {
    this.rank = rank;
    this.d = new Vector(engine);
  }

  get bytes(): number {
    return 8 * this.axes.length * this.reach;
  }

  get reach(): number {
    return this.axes[0]?.length ?? 0;
  }

  span(support: SupportSet): void {
    const K = support.vectors.map((x) => support.row(x, this.d).save());
    const { realEigenvalues, eigenvectorMatrix: V } = new EigenvalueDecomposition(K, {
      assumeSymmetric: true,
    });
    const least = RANK_TOLERANCE * Math.max(...realEigenvalues);
    // The eigenvalues ascend.
    this.axes = realEigenvalues
      .map((value, j) => ({ value, j }))
      .filter(({ value }) => value > least)
      .slice(-this.rank)
      .map(({ value, j }) => this.vectorOf(Float64Array.from(V.getColumn(j))).scale(value ** -0.5));
  }

  /** α = VVᵀα: the nearest function that the axes can express. */
  confine(output: Coefficients): void {
    const { alpha } = output;
    const change = this.d.assign(alpha, -1);
    for (const axis of this.axes) change.addScaled(axis, axis.dot(alpha) / axis.dot(axis));
    output.addScaled(change, 1);
  }

  project({ row }: Round): void {
    const d = this.d.resize(0).resize(row.length);
    for (const axis of this.axes) d.addScaled(axis, axis.dot(row));
  }

  /** VD⁻¹Vᵀk, for the example that was projected last. */
  direction(): Vector {
    return this.d;
  }

  save(): State {
    return this.axes.map((axis) => axis.save());
  }

  load(state: State): void {
    this.axes = readList(state).map((axis) => this.vectorOf(axis));
    expectState(this.axes.every(({ length }) => length === this.reach));
  }

  private vectorOf(values: State): Vector {
    return new Vector(this.d.engine).load(values);
  }
}
