import { type Prediction, signedMargin } from '../../core/prediction.ts';
import { readNumber, type State } from '../../core/state.ts';
import type { OnlineTally } from '../metric.ts';

export class HingeLosses implements OnlineTally {
  static readonly savedAs = 'hingeLosses';
  total = 0;

  add(label: number, prediction: Prediction): void {
    this.total += Math.max(0, 1 - signedMargin(prediction, label));
  }

  save(): State {
    return this.total;
  }

  load(state: State): void {
    this.total = readNumber(state);
  }
}
