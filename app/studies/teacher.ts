import { InputError } from '../core/errors.ts';
import type { Hypothesis } from '../core/hypothesis.ts';
import { message } from '../core/message.ts';
import { readExamples, readRecord, saveExamples, type State } from '../core/state.ts';
import { LOOK_AHEAD } from '../engine/support-set.ts';
import type { StreamSettings } from './config.ts';
import { Feedback } from './feedback.ts';
import type { OnlineCalibration } from './online-calibration.ts';
import type { Trainer, UnseenRow } from './trainers/trainer.ts';

/** A trainer, with the labels that are on their way to it. */
export class Teacher {
  readonly trainer: Trainer;
  readonly feedback: Feedback;
  private readonly newTrainer: () => Trainer;
  /** A copy of the trainer that has also had the labels which were still to come when the stream ended. */
  private ending: Trainer | undefined;

  constructor(
    title: string,
    newTrainer: () => Trainer,
    { delay, labelShare }: Pick<StreamSettings, 'delay' | 'labelShare'>,
    seed: number,
  ) {
    this.newTrainer = newTrainer;
    this.trainer = newTrainer();
    if (delay && this.trainer.isBandit) {
      throw new InputError(
        message`${title} must hear at once whether its guess was right, so it cannot learn with ${{ setting: 'delay' }}.`,
        'delay',
      );
    }
    this.feedback = new Feedback({ delay: this.trainer.isBatch ? 0 : delay, labelShare }, seed);
  }

  /** The trainer whose hypothesis is the model's. */
  get current(): Trainer {
    return this.ending ?? this.trainer;
  }

  /** Teaches the labels that have arrived after so many rounds, as far as the next solve. */
  teachLate(rounds: number, calibration: OnlineCalibration | undefined): void {
    while (!this.trainer.mustSolve) {
      const late = this.feedback.receive(rounds);
      if (!late) return;
      calibration?.addLate(late);
      this.trainer.teach(late.x);
    }
  }

  /** The trainer itself goes on waiting for the last labels, so that it can go on as if the stream had not ended. */
  *finish(wantsUnseen: boolean): Generator<number, UnseenRow[]> {
    const { waiting } = this.feedback;
    if (!waiting.length) return yield* this.trainer.finish(wantsUnseen);
    const copy = this.newTrainer();
    copy.load(this.trainer.save(), this.trainer.hypothesis());
    for (const [i, { x }] of waiting.entries()) {
      copy.teach(x);
      if (copy.mustSolve) yield* copy.solve(false);
      else if (i % LOOK_AHEAD === 0) yield i / waiting.length;
    }
    const unseen = yield* copy.finish(wantsUnseen);
    this.ending = copy;
    return unseen;
  }

  /** The stream has not ended after all. */
  goOn(): void {
    this.ending = undefined;
  }

  save(): State {
    return {
      ...readRecord(this.trainer.save()),
      ...(!this.feedback.isPlain && { feedback: this.feedback.save() }),
      // The trainer goes on from its own vectors, which are not those of the finished hypothesis.
      ...(this.ending && { vectors: saveExamples(this.trainer.hypothesis().vectors) }),
    };
  }

  load(state: State, hypothesis: Hypothesis, classes: number): void {
    const { feedback, vectors } = readRecord(state) as Partial<Record<string, State>>;
    this.trainer.load(state, { ...hypothesis, ...(vectors && { vectors: readExamples(vectors) }) });
    if (feedback) this.feedback.load(feedback, classes);
  }
}
