import type { Example, LabelledExample } from '../../core/example.ts';
import type { Hypothesis } from '../../core/hypothesis.ts';
import type { HeldOutPrediction, Prediction } from '../../core/prediction.ts';
import type { State } from '../../core/state.ts';
import type { Kernel } from '../../engine/kernel.ts';
import type { LearnerChoice } from '../../models/history.ts';

export interface LearnerAndKernel {
  learner: LearnerChoice;
  kernel: Kernel;
}

export type RunSettings = LearnerAndKernel & { seed: number };

export interface TrainerStatus {
  size: number;
  /** All that the learner holds. */
  bytes: number;
  /** What it needs while it trains, where that is more than it keeps. */
  workingBytes?: number;
  warnings: readonly string[];
}

/**
 * A learner is an update rule, a solver or a search. Its trainer gives the loop one way to drive any of them.
 * Long work yields how far it is, and at every yield the trainer may be saved or dropped.
 */
export interface Trainer {
  /** It has collected a chunk, and must `solve` before it takes another example. */
  readonly mustSolve: boolean;
  /** It is told only whether its last guess was right, so no label can wait. */
  readonly isBandit?: boolean;
  status(): TrainerStatus;
  /** Announces the next examples. It changes no result. */
  lookAhead(examples: readonly Example[]): void;
  /** It holds until the next call of any method. A batch learner has no answer while it collects its rows. */
  predict(x: Example): Prediction | undefined;
  /** What the model names between rounds, where that is cheaper to say than building its hypothesis. */
  peek?(x: Example): Prediction | undefined;
  /** The example need not be the one that was predicted last, nor a new one. */
  teach(x: LabelledExample): void;
  /** Until it has solved once, predicts some of the rows that it has collected, each from the others. */
  crossValidate?(): Generator<number, HeldOutPrediction[]>;
  /** Solving the last rows, which are left over at the end, does not change what later examples will lead to. */
  solve(areLast: boolean): Generator<number, void>;
  /** The classes are the earlier ones, perhaps with more at their end. That share of a table's features is new. */
  grow(classes: readonly string[], newShare: number): void;
  hypothesis(): Hypothesis;
  save(): State;
  load(state: State, hypothesis: Hypothesis): void;
}
