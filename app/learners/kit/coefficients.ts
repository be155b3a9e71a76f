import { expectState, type Part, readField, readNumber, type State } from '../../core/state.ts';
import type { Engine } from '../../engine/engine.ts';
import { Vector } from '../../engine/vector.ts';

/**
 * The α of one output, and lazily their sum over all rounds, which is `sum + pending·α`. So a round that changes
 * nothing costs nothing, and one that changes a single αᵢ touches a single entry.
 */
export class Coefficients implements Part {
  readonly alpha: Vector;
  private readonly sum: Vector | undefined;
  private pending = 0;

  constructor(engine: Engine, size: number, averaged: boolean) {
    this.alpha = new Vector(engine, size);
    this.sum = averaged ? new Vector(engine, size) : undefined;
  }

  get bytes(): number {
    return this.alpha.bytes + (this.sum?.bytes ?? 0);
  }

  /** Makes room for a new vector, or forgets the one that was in the slot. */
  clear(slot: number): void {
    if (slot < this.alpha.length) {
      this.alpha.data[slot] = 0;
    } else {
      this.alpha.push(0);
      this.sum?.push(0);
    }
  }

  add(slot: number, step: number): void {
    this.alpha.data[slot] += step;
    if (this.sum) this.sum.data[slot] -= this.pending * step;
  }

  addScaled(steps: Vector, factor: number): void {
    this.alpha.addScaled(steps, factor);
    this.sum?.addScaled(steps, -this.pending * factor);
  }

  scale(factor: number): void {
    this.sum?.addScaled(this.alpha, this.pending);
    this.pending = 0;
    this.alpha.scale(factor);
  }

  /** Scales the past hypotheses too. */
  rescale(factor: number): void {
    this.alpha.scale(factor);
    this.sum?.scale(factor);
  }

  negate(): void {
    this.rescale(-1);
  }

  endRound(): void {
    this.pending++;
  }

  /** The sum of the scores that the hypotheses of all rounds give to the row. */
  totalScore(row: Vector): number {
    return (this.sum?.dot(row) ?? 0) + this.pending * this.alpha.dot(row);
  }

  mean(rounds: number): Float64Array {
    const { sum, pending } = this;
    return this.alpha
      .save()
      .map((alpha, i) => (sum && rounds ? (sum.data[i] + pending * alpha) / rounds : alpha));
  }

  save(): State {
    const alpha = this.alpha.save();
    return this.sum ? { alpha, sum: this.sum.save(), pending: this.pending } : { alpha };
  }

  load(state: State): void {
    this.alpha.load(readField(state, 'alpha'));
    if (!this.sum) return;
    expectState(this.sum.load(readField(state, 'sum')).length === this.alpha.length);
    this.pending = readNumber(readField(state, 'pending'));
  }
}
