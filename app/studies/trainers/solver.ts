import { detach, type Example, exampleBytes, type LabelledExample, totalBytes } from '../../core/example.ts';
import { emptyHypothesis, type Hypothesis, readRule, saveRule } from '../../core/hypothesis.ts';
import type { Prediction } from '../../core/prediction.ts';
import { readField, readLabelled, readNumber, saveLabelled, type State } from '../../core/state.ts';
import { sum } from '../../core/statistics.ts';
import type { Kernel } from '../../engine/kernel.ts';
import type { SolvingLearner } from '../../learners/kit/learner.ts';
import { Scorer } from '../../models/scorer.ts';
import { relay } from '../../core/steps.ts';
import type { Trainer, UnseenRow } from './trainer.ts';

const FOLDS = 5;
/** Cross-validation skips its remaining folds once it has predicted this many rows. */
const ENOUGH_UNSEEN_ROWS = 2000;
/** The share of the progress bar that cross-validation takes. */
const CROSS_VALIDATION_SHARE = 0.5;

/** Collects rows, and solves whenever a chunk is full. A chunk is predicted by the solution that came before it. */
export class SolverTrainer implements Trainer {
  warnings: string[] = [];
  private readonly learner: SolvingLearner;
  private classes: readonly string[];
  /** The solution on the whole chunks so far. */
  private settled: Hypothesis<LabelledExample>;
  private readonly scorer: Scorer;
  /** The solution that the classifier holds. */
  private loaded: Hypothesis | undefined;
  /** Also covers the pending rows. They stay pending, so that stopping and going on changes nothing. */
  private provisional: Hypothesis | undefined;
  private pending: LabelledExample[] = [];
  private heldBytes = 0;

  constructor(learner: SolvingLearner, kernel: Kernel, classes: readonly string[]) {
    this.learner = learner;
    this.scorer = new Scorer(kernel, emptyHypothesis(classes.length));
    this.classes = classes;
    this.settled = emptyHypothesis(classes.length);
  }

  get size(): number {
    return this.hypothesis().vectors.length;
  }

  /** Of the solution, and of the rows that wait for the next one. */
  get bytes(): number {
    const { vectors, last } = this.hypothesis();
    const weights = sum(
      last.outputs.flatMap(({ segments }) => segments.map(({ weights }) => weights.byteLength)),
    );
    return weights + (this.provisional ? totalBytes(vectors) : this.heldBytes);
  }

  get workingBytes(): number {
    // The engine lays out its own copy of the rows, to solve or to predict.
    return 2 * this.heldBytes + this.learner.workingBytes(this.settled.vectors.length + this.pending.length);
  }

  get isBatch(): boolean {
    return this.learner.rowsPerSolve === Infinity;
  }

  get mustSolve(): boolean {
    return this.pending.length >= this.learner.rowsPerSolve;
  }

  lookAhead(examples: readonly Example[]): void {
    if (!this.isBatch) this.scorerOf(this.settled).lookAhead(examples);
  }

  predict(x: Example): Prediction {
    return this.scorerOf(this.settled).predictOne(x);
  }

  teach(x: LabelledExample): void {
    // A batch learner keeps every row, so copies would free nothing.
    this.pending.push(this.isBatch ? x : { ...detach(x), label: x.label });
    this.heldBytes += exampleBytes(x);
    this.provisional = undefined;
  }

  *solve(wantsUnseen: boolean): Generator<number, UnseenRow[]> {
    const { hypothesis, unseen } = yield* this.solvePending(wantsUnseen);
    this.settled = hypothesis;
    this.pending = [];
    this.heldBytes = totalBytes(hypothesis.vectors);
    return unseen;
  }

  *finish(wantsUnseen: boolean): Generator<number, UnseenRow[]> {
    if (!this.pending.length || this.provisional) return [];
    const { hypothesis, unseen } = yield* this.solvePending(wantsUnseen);
    this.provisional = hypothesis;
    return unseen;
  }

  *crossValidate(): Generator<number, UnseenRow[]> {
    const { pending } = this;
    const folds = Math.min(FOLDS, pending.length, Math.ceil((FOLDS * ENOUGH_UNSEEN_ROWS) / pending.length));
    const unseen: UnseenRow[] = [];
    for (let fold = 0; fold < folds; fold++) {
      const [test, training] = [true, false].map((isTest) =>
        pending.filter((_, row) => (row % FOLDS === fold) === isTest),
      );
      const solving = this.learner.solve(training, this.classes, 0);
      const { hypothesis } = yield* relay(solving, (progress) => (fold + progress) / folds);
      this.scorerOf(hypothesis)
        .predict(test)
        .forEach(({ label, isTie, evidence }, i) => {
          unseen.push({ label: test[i].label, prediction: { label, isTie, evidence, scores: evidence } });
        });
    }
    return unseen;
  }

  widen(classes: readonly string[]): void {
    this.classes = classes;
  }

  hypothesis(): Hypothesis {
    return this.provisional ?? this.settled;
  }

  save(): State {
    return {
      kept: saveLabelled(this.settled.vectors),
      rule: saveRule(this.settled.last),
      pending: saveLabelled(this.pending),
      finished: Number(this.provisional !== undefined),
    };
  }

  load(state: State, hypothesis: Hypothesis): void {
    const vectors = readLabelled(readField(state, 'kept'), this.classes.length);
    this.settled = { vectors, last: readRule(readField(state, 'rule'), vectors.length), averaged: null };
    this.pending = readLabelled(readField(state, 'pending'), this.classes.length);
    this.heldBytes = totalBytes(vectors) + totalBytes(this.pending);
    if (readNumber(readField(state, 'finished'))) this.provisional = hypothesis;
  }

  private scorerOf(hypothesis: Hypothesis): Scorer {
    if (this.loaded !== hypothesis) this.scorer.reload(hypothesis);
    this.loaded = hypothesis;
    return this.scorer;
  }

  private *solvePending(wantsUnseen: boolean) {
    const kept = this.settled.vectors;
    const share = wantsUnseen && !kept.length ? CROSS_VALIDATION_SHARE : 0;
    const unseen = share ? yield* relay(this.crossValidate(), (progress) => share * progress) : [];
    const solving = this.learner.solve([...kept, ...this.pending], this.classes, kept.length);
    const { hypothesis, warnings } = yield* relay(solving, (progress) => share + (1 - share) * progress);
    this.warnings = [...new Set([...this.warnings, ...warnings])];
    return { hypothesis, unseen };
  }
}
