import { CholeskyFactor, squaredResidual } from '../../engine/cholesky.ts';
import type { Engine } from '../../engine/engine.ts';
import { selfKernel } from '../../engine/kernel.ts';
import type { SupportSet } from '../../engine/support-set.ts';
import { Vector } from '../../engine/vector.ts';
import { expectState, type Part, readField, readIntegers, type State } from '../../core/state.ts';
import type { Round } from './learner.ts';

/** Some of a support set's vectors, linearly independent, onto whose span examples are projected. */
export class Basis implements Part {
  readonly factor: CholeskyFactor;
  private r = 0;
  /** The support set's slots that are in this basis, in ascending order. */
  private slots: number[] = [];
  private readonly z: Vector;
  private readonly spread: Vector;

  constructor(engine: Engine) {
    this.factor = new CholeskyFactor(engine);
    this.z = new Vector(engine);
    this.spread = new Vector(engine);
  }

  get bytes(): number {
    return this.factor.bytes + 4 * this.slots.length;
  }

  get size(): number {
    return this.slots.length;
  }

  /** The size of the smallest support set that holds it. */
  get reach(): number {
    return (this.slots.at(-1) ?? -1) + 1;
  }

  /** Makes an empty basis span all the stored vectors. */
  span(support: SupportSet): void {
    const row = new Vector(support.engine);
    support.vectors.forEach((x, slot) => {
      if (this.project({ row: support.row(x, row), kappa: selfKernel(support.kernel, x) })) this.join(slot);
    });
    row.release();
  }

  /** The squared residual of the round's example. One call of `direction` or `join` may follow. */
  project({ row, kappa }: Pick<Round, 'row' | 'kappa'>): number {
    const { slots, z } = this;
    if (slots.length === row.length) {
      z.assign(row);
    } else {
      const { data } = z.claim(slots.length);
      for (let i = 0; i < slots.length; i++) data[i] = row.data[slots[i]];
    }
    this.r = squaredResidual(kappa, this.factor.solveForward(z));
    return this.r;
  }

  /** d = K⁻¹k, by slot of the support set. */
  direction(): Vector {
    const { slots, reach } = this;
    const d = this.factor.solveBackward(this.z);
    if (reach === slots.length) return d;
    const { data } = this.spread.resize(0).resize(reach);
    for (let i = 0; i < slots.length; i++) data[slots[i]] = d.data[i];
    return this.spread;
  }

  join(slot: number): void {
    this.factor.append(this.z, this.r);
    this.slots.push(slot);
  }

  save(): State {
    return { factor: this.factor.save(), slots: Int32Array.from(this.slots) };
  }

  load(state: State): void {
    this.factor.load(readField(state, 'factor'));
    this.slots = [...readIntegers(readField(state, 'slots'), this.factor.size)];
    expectState(this.slots.every((slot, i) => slot > (this.slots[i - 1] ?? -1)));
  }
}
