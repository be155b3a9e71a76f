// Which labels a learner gets, and when.
import { detach, type LabelledExample } from '../core/example.ts';
import type { Prediction } from '../core/prediction.ts';
import {
  readDoubles,
  readField,
  readLabelled,
  readList,
  readNumber,
  readRecord,
  saveLabelled,
  type State,
} from '../core/state.ts';
import type { StreamSettings } from './config.ts';
import { SelectiveSampler } from './selective-sampler.ts';

const NO_EVIDENCE = new Float64Array(0);

export interface LateLabel {
  x: LabelledExample;
  /** The round in which it was predicted, from 0. */
  round: number;
  /** What the calibration is to learn from once it knows the label; empty if there is nothing. */
  evidence: Float64Array;
}

export class Feedback {
  readonly delay: number;
  /** The labels that were not asked for. */
  skipped = 0;
  private readonly sampler: SelectiveSampler | undefined;
  /** Oldest first. Those before `next` have arrived. */
  private queue: LateLabel[] = [];
  private next = 0;

  constructor({ delay, labelShare }: Pick<StreamSettings, 'delay' | 'labelShare'>, seed: number) {
    this.delay = delay;
    this.sampler = labelShare < 1 ? new SelectiveSampler(labelShare, seed) : undefined;
  }

  /** The labels that have been asked for and have not arrived. */
  get waiting(): LateLabel[] {
    return this.queue.slice(this.next);
  }

  /** Every label has been given at once, so there is nothing to save. */
  get isPlain(): boolean {
    return !this.sampler && !this.skipped && this.next === this.queue.length;
  }

  asks(prediction: Prediction | undefined): boolean {
    if (this.sampler?.asks(prediction) ?? true) return true;
    this.skipped++;
    return false;
  }

  postpone(x: LabelledExample, round: number, evidence: Float64Array = NO_EVIDENCE): void {
    this.queue.push({ x: { ...detach(x), label: x.label }, round, evidence: evidence.slice() });
  }

  /** The next label to have arrived once so many rounds have been predicted, if there is one. */
  receive(rounds: number): LateLabel | undefined {
    if (this.next === this.queue.length || this.queue[this.next].round + this.delay >= rounds)
      return undefined;
    const late = this.queue[this.next++];
    if (2 * this.next >= this.queue.length) [this.queue, this.next] = [this.waiting, 0];
    return late;
  }

  save(): Record<string, State> {
    const { waiting, skipped, sampler } = this;
    return {
      skipped,
      waiting: saveLabelled(waiting.map(({ x }) => x)),
      rounds: Float64Array.from(waiting, ({ round }) => round),
      evidence: waiting.map(({ evidence }) => evidence),
      ...(sampler && { sampler: sampler.save() }),
    };
  }

  load(state: State, classes: number): void {
    const examples = readLabelled(readField(state, 'waiting'), classes);
    const rounds = readDoubles(readField(state, 'rounds'), examples.length);
    const evidence = readList(readField(state, 'evidence'), examples.length);
    this.queue = examples.map((x, i) => ({ x, round: rounds[i], evidence: readDoubles(evidence[i]) }));
    this.skipped = readNumber(readField(state, 'skipped'));
    if ('sampler' in readRecord(state)) this.sampler?.load(readField(state, 'sampler'));
  }
}
