import { detach, type Example } from '../../core/example.ts';
import {
  expectState,
  readExamples,
  readField,
  readIntegers,
  saveExamples,
  type State,
} from '../../core/state.ts';
import { selfKernel } from '../../engine/kernel.ts';
import { SupportSet } from '../../engine/support-set.ts';
import { Vector } from '../../engine/vector.ts';
import type { Setup } from '../kit/learner.ts';

/** The stored examples of one class, which all its machines share. A dropped one leaves a gap for the next. */
export class Pool {
  readonly label: number;
  readonly support: SupportSet;
  /** Against the round's example. */
  readonly row: Vector;
  /** The slots whose β is 0 in every machine. */
  readonly idle = new Set<number>();
  gaps: number[] = [];
  /** For each slot, the number of machines in which its β is not 0. */
  private readonly uses: number[] = [];

  constructor({ engine, kernel }: Setup, label: number) {
    this.label = label;
    this.support = new SupportSet(engine, kernel);
    this.row = new Vector(engine);
  }

  get size(): number {
    return this.support.size - this.gaps.length;
  }

  /** The slots that are not gaps. */
  get slots(): number[] {
    const gaps = new Set(this.gaps);
    return [...this.uses.keys()].filter((slot) => !gaps.has(slot));
  }

  /** Stores the round's example. */
  put(x: Example): number {
    const slot = this.gaps.pop() ?? this.support.size;
    this.support.put(slot, detach(x));
    this.row.claim(this.support.size).data[slot] = selfKernel(this.support.kernel, x);
    this.uses[slot] = 0;
    this.idle.add(slot);
    return slot;
  }

  drop(slots: number[]): void {
    // Sorted, since a loaded pool lists its idle slots in another order.
    this.gaps.push(...slots.sort((a, b) => a - b));
    for (const slot of slots) this.idle.delete(slot);
  }

  countUse(slot: number, change: number): void {
    if ((this.uses[slot] += change)) this.idle.delete(slot);
    else this.idle.add(slot);
  }

  save(): State {
    return { vectors: saveExamples(this.support.vectors), gaps: Int32Array.from(this.gaps) };
  }

  load(state: State): void {
    for (const x of readExamples(readField(state, 'vectors'))) this.put(x);
    this.gaps = [...readIntegers(readField(state, 'gaps'))];
    expectState(this.gaps.every((slot) => this.idle.delete(slot)));
  }
}
