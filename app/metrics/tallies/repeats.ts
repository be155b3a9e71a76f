import { isMistake, type Prediction } from '../../core/prediction.ts';
import { readField, readIntegers, readNumber, type State } from '../../core/state.ts';
import type { OnlineTally, Task } from '../metric.ts';

/** Sets the learner against naming the latest label that has arrived. Before any has, that counts as a mistake. */
export class Repeats implements OnlineTally {
  static readonly savedAs = 'repeats';
  learnerMistakes = 0;
  repeatMistakes = 0;
  private readonly delay: number;
  /** The latest labels, of which the last `delay` have not arrived. */
  private labels: number[] = [];

  constructor({ delay = 0 }: Task) {
    this.delay = delay;
  }

  add(label: number, prediction: Prediction): void {
    const { labels, delay } = this;
    if (isMistake(prediction, label)) this.learnerMistakes++;
    if (labels.at(-1 - delay) !== label) this.repeatMistakes++;
    if (labels.push(label) > 2 * delay + 64) this.labels = labels.slice(-1 - delay);
  }

  save(): State {
    const { learnerMistakes, repeatMistakes, labels, delay } = this;
    return { learnerMistakes, repeatMistakes, labels: Int32Array.from(labels.slice(-1 - delay)) };
  }

  load(state: State): void {
    this.learnerMistakes = readNumber(readField(state, 'learnerMistakes'));
    this.repeatMistakes = readNumber(readField(state, 'repeatMistakes'));
    this.labels = [...readIntegers(readField(state, 'labels'))];
  }
}
