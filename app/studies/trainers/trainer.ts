import type { LabelledExample } from '../../core/example.ts';
import type { Hypothesis } from '../../core/hypothesis.ts';
import type { State } from '../../core/state.ts';

/** Feeds a learner of any kind: each example is predicted, counted, and only then learned. */
export interface Trainer {
  readonly examples: number;
  /** Null for a learner that predicts nothing until it has seen everything. */
  readonly mistakes: number | null;
  readonly size: number;
  /** All that the learner holds. */
  readonly bytes: number;
  readonly warnings: readonly string[];
  /** A learner that solves yields how far the solver is. At every yield the trainer may be saved or dropped. */
  learn(examples: readonly LabelledExample[]): Iterable<number>;
  /** Brings the hypothesis up to date with all the examples, without changing what later ones will lead to. */
  finish(): Iterable<number>;
  /** The list is the earlier one with more at its end. */
  widen(classes: readonly string[]): void;
  hypothesis(): Hypothesis;
  save(): State;
  load(state: State, hypothesis: Hypothesis): void;
}
