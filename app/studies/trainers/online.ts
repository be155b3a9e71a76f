import type { LabelledExample } from '../../core/example.ts';
import { LOOK_AHEAD } from '../../engine/support-set.ts';
import type { BanditLearner, OnlineLearner } from '../../learners/kit/learner.ts';
import { reveal } from '../../learners/kit/margins.ts';
import type { Hypothesis } from '../../core/hypothesis.ts';
import type { Random } from '../../core/random.ts';
import { expectState, type Part, readField, readIntegers, readNumber, type State } from '../../core/state.ts';
import type { Trainer } from './trainer.ts';

export class OnlineTrainer implements Trainer {
  examples = 0;
  mistakes = 0;
  readonly warnings = [];
  private readonly learner: OnlineLearner | BanditLearner;
  private readonly parts: [string, Part][];
  private readonly random: Random;

  constructor(learner: OnlineLearner | BanditLearner, random: Random) {
    this.learner = learner;
    this.parts = Object.entries(learner.parts ?? {});
    this.random = random;
  }

  get size(): number {
    return this.learner.f.support.size;
  }

  get bytes(): number {
    return this.parts.reduce((sum, [, part]) => sum + part.bytes, this.learner.f.bytes);
  }

  learn(examples: readonly LabelledExample[]): Iterable<number> {
    const { f } = this.learner;
    for (let i = 0; i < examples.length; i++) {
      if (i % LOOK_AHEAD === 0) f.support.lookAhead(examples.slice(i, i + LOOK_AHEAD));
      if (!this.play(examples[i])) this.mistakes++;
      f.endRound();
      this.examples++;
    }
    return [];
  }

  finish(): Iterable<number> {
    return [];
  }

  widen(classes: readonly string[]): void {
    this.learner.f.widen(classes.length);
    for (const [, part] of this.parts) part.widen?.(classes.length);
  }

  hypothesis(): Hypothesis {
    return this.learner.f.hypothesis();
  }

  save(): State {
    return {
      examples: this.examples,
      mistakes: this.mistakes,
      random: this.random.state.slice(),
      f: this.learner.f.save(),
      parts: Object.fromEntries(this.parts.map(([name, part]) => [name, part.save()])),
    };
  }

  load(state: State, { vectors }: Hypothesis): void {
    this.examples = readNumber(readField(state, 'examples'));
    this.mistakes = readNumber(readField(state, 'mistakes'));
    this.random.state.set(readIntegers(readField(state, 'random'), this.random.state.length));
    this.learner.f.load(readField(state, 'f'), vectors);
    for (const [name, part] of this.parts) part.load(readField(readField(state, 'parts'), name));
    expectState(this.learner.isWhole?.() ?? true);
  }

  /** Whether the learner was right. */
  private play(example: LabelledExample): boolean {
    const { learner } = this;
    if ('update' in learner) {
      const round = reveal(learner.f.evaluate(example), example.label);
      learner.update(round);
      return round.margin > 0;
    }
    const { label, ...unlabelled } = example;
    const round = learner.f.evaluate(unlabelled);
    const guess = learner.guess(round);
    learner.reward(round, guess, guess === label);
    return guess === label;
  }
}
