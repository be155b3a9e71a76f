import { isMistake, type Prediction } from '../../core/prediction.ts';
import { readField, readNumber, type State } from '../../core/state.ts';
import type { OnlineTally } from '../metric.ts';

export class Mistakes implements OnlineTally {
  static readonly savedAs = 'mistakes';
  rows = 0;
  count = 0;

  add(label: number, prediction: Prediction): void {
    this.rows++;
    if (isMistake(prediction, label)) this.count++;
  }

  save(): State {
    return { rows: this.rows, count: this.count };
  }

  load(state: State): void {
    this.rows = readNumber(readField(state, 'rows'));
    this.count = readNumber(readField(state, 'count'));
  }
}
