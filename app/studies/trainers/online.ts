import type { Example, LabelledExample } from '../../core/example.ts';
import type { Hypothesis } from '../../core/hypothesis.ts';
import { type Prediction, predictionFrom } from '../../core/prediction.ts';
import { Random } from '../../core/random.ts';
import { expectState, type Part, readField, readIntegers, type State } from '../../core/state.ts';
import type { BanditLearner, OnlineLearner } from '../../learners/kit/learner.ts';
import { reveal } from '../../learners/kit/margins.ts';
import { RoundPrediction } from './round-prediction.ts';
import type { Trainer, UnseenRow } from './trainer.ts';

/** Drives a learner that takes one example at a time. */
export class OnlineTrainer implements Trainer {
  readonly isBatch: boolean = false;
  readonly mustSolve = false;
  private readonly learner: OnlineLearner | BanditLearner;
  private readonly parts: [string, Part][];
  private readonly random: Random;
  /** The last prediction with its round, kept so that teaching the same example needs no second kernel row. */
  private latest: RoundPrediction | undefined;
  private readonly pairs = [new Float64Array(2), new Float64Array(2)];

  constructor(learner: OnlineLearner | BanditLearner, random: Random) {
    this.learner = learner;
    this.parts = Object.entries(learner.parts ?? {});
    this.random = random;
  }

  get size(): number {
    return this.learner.f.size;
  }

  get isBandit(): boolean {
    return 'guess' in this.learner;
  }

  get warnings(): string[] {
    return this.learner.warnings?.() ?? [];
  }

  get bytes(): number {
    return this.parts.reduce((sum, [, part]) => sum + part.bytes, this.learner.f.bytes);
  }

  lookAhead(examples: readonly Example[]): void {
    this.learner.f.lookAhead?.(examples);
  }

  predict(x: Example): RoundPrediction {
    const { learner } = this;
    const isBandit = 'guess' in learner;
    // A bandit learner must not find the label on its example.
    const round = learner.f.evaluate(isBandit ? { indices: x.indices, values: x.values, line: x.line } : x);
    return (this.latest = new RoundPrediction(
      x,
      round,
      learner.f,
      this.pairs,
      isBandit ? learner.guess(round) : undefined,
    ));
  }

  teach(x: LabelledExample): void {
    const { learner } = this;
    const { round, label } = this.latest?.x === x ? this.latest : this.predict(x);
    this.latest = undefined;
    if ('update' in learner) learner.update(reveal(round, x.label));
    else learner.reward(round, label, label === x.label);
    learner.f.endRound();
  }

  peek(x: Example): Prediction | undefined {
    const { f } = this.learner;
    this.latest = undefined;
    const { evidence } = new RoundPrediction(x, f.evaluate(x), f, this.pairs);
    // A finishing step would change the answer.
    return 'finish' in this.learner ? undefined : predictionFrom(evidence);
  }

  solve(): Generator<number, UnseenRow[]> {
    return this.finish();
  }

  *finish(): Generator<number, UnseenRow[]> {
    if (!('finish' in this.learner)) return [];
    yield* this.learner.finish?.() ?? [];
    return [];
  }

  widen(classes: readonly string[]): void {
    this.learner.f.widen(classes.length);
    for (const [, part] of this.parts) part.widen?.(classes.length);
  }

  addFeatures(share: number): void {
    for (const [, part] of this.parts) part.addFeatures?.(share);
  }

  hypothesis(): Hypothesis {
    return this.learner.f.hypothesis();
  }

  save(): State {
    return {
      random: this.random.state.slice(),
      f: this.learner.f.save(),
      parts: Object.fromEntries(this.parts.map(([name, part]) => [name, part.save()])),
    };
  }

  load(state: State, { vectors, embedding }: Hypothesis): void {
    this.random.state.set(readIntegers(readField(state, 'random'), this.random.state.length));
    this.learner.f.load(readField(state, 'f'), vectors, embedding?.state);
    for (const [name, part] of this.parts) part.load(readField(readField(state, 'parts'), name));
    expectState(this.learner.isWhole?.() ?? true);
  }
}
