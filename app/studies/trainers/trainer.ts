import type { Example, LabelledExample } from '../../core/example.ts';
import type { Hypothesis } from '../../core/hypothesis.ts';
import type { Prediction } from '../../core/prediction.ts';
import type { State } from '../../core/state.ts';

/** A prediction of a row by a hypothesis that was fitted without it. */
export interface UnseenRow {
  label: number;
  prediction: Prediction;
}

/** Gives the progressive loop one way to drive a learner of any kind. It counts nothing itself. */
export interface Trainer {
  readonly size: number;
  /** All that the learner holds. */
  readonly bytes: number;
  /** What it needs while it trains, where that is more than it keeps. */
  readonly workingBytes?: number;
  readonly warnings: readonly string[];
  /** It predicts nothing until it has seen everything. */
  readonly isBatch: boolean;
  /** It is told only whether its guess was right, which it must hear before its next guess. */
  readonly isBandit?: boolean;
  /** It has collected a chunk, and must `solve` before it takes another example. */
  readonly mustSolve: boolean;
  /** Announces the next examples. It changes no result. */
  lookAhead(examples: readonly Example[]): void;
  /** The learner's answer, which holds until the next call of any method. */
  predict(x: Example): Prediction;
  /** The example need not be the one that was predicted last, nor a new one. */
  teach(x: LabelledExample): void;
  /**
   * Yields how far the solver is. At every yield the trainer may be saved or dropped. If asked, and if the learner has
   * not been able to predict any row so far, it first cross-validates, and returns those predictions.
   */
  solve(wantsUnseen: boolean): Generator<number, UnseenRow[]>;
  /** As `solve`, for the examples left over at the end. It does not change what later examples will lead to. */
  finish(wantsUnseen: boolean): Generator<number, UnseenRow[]>;
  /** Predicts some of the rows that it has collected and not yet solved, each from the others. */
  crossValidate?(): Generator<number, UnseenRow[]>;
  /** What the model names between rounds, where that is cheaper to say than building its hypothesis. */
  peek?(x: Example): Prediction | undefined;
  /** The list is the earlier one with more at its end. */
  widen(classes: readonly string[]): void;
  /** That share of a table's features is new. */
  addFeatures?(share: number): void;
  hypothesis(): Hypothesis;
  save(): State;
  load(state: State, hypothesis: Hypothesis): void;
}
