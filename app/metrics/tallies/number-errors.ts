import type { Prediction } from '../../core/prediction.ts';
import { readDoubles, type State } from '../../core/state.ts';
import type { OnlineTally, Task } from '../metric.ts';

const SUMS = ['rows', 'squared', 'absolute', 'covered', 'shift', 'squaredShift', 'absoluteShift'] as const;

/** Sums of the errors, and of the shifts: the labels' differences from the training mean. */
export class NumberErrors implements OnlineTally {
  static readonly savedAs = 'numberErrors';
  rows = 0;
  squared = 0;
  absolute = 0;
  /** The rows inside their interval. */
  covered = 0;
  shift = 0;
  squaredShift = 0;
  absoluteShift = 0;
  private readonly mean: number;

  constructor({ mean = 0 }: Task) {
    this.mean = mean;
  }

  add(label: number, { label: predicted, interval }: Prediction): void {
    const [error, shift] = [label - predicted, label - this.mean];
    this.rows++;
    this.squared += error * error;
    this.absolute += Math.abs(error);
    if (interval && label >= interval[0] && label <= interval[1]) this.covered++;
    this.shift += shift;
    this.squaredShift += shift * shift;
    this.absoluteShift += Math.abs(shift);
  }

  /** One of the sums, by the row. */
  meanOf(total: number): number | null {
    return this.rows ? total / this.rows : null;
  }

  /** 1 less that sum of squares as a share of the labels' own. Null where they do not vary. */
  explained(squares: number): number | null {
    const variation = this.squaredShift - this.shift ** 2 / this.rows;
    return variation > 1e-12 * this.squaredShift ? 1 - squares / variation : null;
  }

  save(): State {
    return Float64Array.from(SUMS, (name) => this[name]);
  }

  load(state: State): void {
    readDoubles(state, SUMS.length).forEach((total, at) => (this[SUMS[at]] = total));
  }
}
