import { detach, exampleBytes, type LabelledExample } from '../../core/example.ts';
import { emptyHypothesis, type Hypothesis, readRule, saveRule } from '../../core/hypothesis.ts';
import { readField, readLabelled, readNumber, saveLabelled, type State } from '../../core/state.ts';
import type { Kernel } from '../../engine/kernel.ts';
import type { SolvingLearner } from '../../learners/kit/learner.ts';
import { Scorer } from '../../models/scorer.ts';
import type { Trainer } from './trainer.ts';

const totalBytes = (examples: readonly LabelledExample[]) =>
  examples.reduce((sum, x) => sum + exampleBytes(x), 0);

/** Collects rows, and solves whenever a chunk is full. A chunk is predicted by the solution that came before it. */
export class SolverTrainer implements Trainer {
  examples = 0;
  mistakes: number | null;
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
    this.mistakes = learner.rowsPerSolve === Infinity ? null : 0;
    this.settled = emptyHypothesis(classes.length);
  }

  get size(): number {
    return this.hypothesis().vectors.length;
  }

  get bytes(): number {
    // The engine lays out its own copy of the rows, to solve or to predict.
    return 2 * this.heldBytes + this.learner.workingBytes(this.settled.vectors.length + this.pending.length);
  }

  *learn(examples: readonly LabelledExample[]): Iterable<number> {
    for (let start = 0; start < examples.length;) {
      yield* this.settleIfFull();
      const rows = examples.slice(start, start + this.learner.rowsPerSolve - this.pending.length);
      this.collect(rows);
      start += rows.length;
    }
    yield* this.settleIfFull();
  }

  *finish(): Iterable<number> {
    yield* this.settleIfFull();
    if (this.pending.length) this.provisional ??= yield* this.solve();
  }

  widen(classes: readonly string[]): void {
    this.classes = classes;
  }

  hypothesis(): Hypothesis {
    return this.provisional ?? this.settled;
  }

  save(): State {
    return {
      examples: this.examples,
      mistakes: this.mistakes ?? 0,
      kept: saveLabelled(this.settled.vectors),
      rule: saveRule(this.settled.last),
      pending: saveLabelled(this.pending),
      finished: Number(this.provisional !== undefined),
    };
  }

  load(state: State, hypothesis: Hypothesis): void {
    this.examples = readNumber(readField(state, 'examples'));
    if (this.mistakes !== null) this.mistakes = readNumber(readField(state, 'mistakes'));
    const vectors = readLabelled(readField(state, 'kept'), this.classes.length);
    this.settled = { vectors, last: readRule(readField(state, 'rule'), vectors.length), averaged: null };
    this.pending = readLabelled(readField(state, 'pending'), this.classes.length);
    this.heldBytes = totalBytes(vectors) + totalBytes(this.pending);
    if (readNumber(readField(state, 'finished'))) this.provisional = hypothesis;
  }

  private collect(rows: readonly LabelledExample[]): void {
    if (this.mistakes !== null) {
      if (this.loaded !== this.settled) this.scorer.reload(this.settled);
      this.loaded = this.settled;
      this.mistakes += this.scorer.predict(rows).filter(({ label }, i) => label !== rows[i].label).length;
    }
    for (const x of rows) this.pending.push({ ...detach(x), label: x.label });
    this.heldBytes += totalBytes(rows);
    this.examples += rows.length;
    this.provisional = undefined;
  }

  private *settleIfFull(): Iterable<number> {
    if (this.pending.length < this.learner.rowsPerSolve) return;
    this.settled = yield* this.solve();
    this.pending = [];
    this.heldBytes = totalBytes(this.settled.vectors);
  }

  private *solve(): Generator<number, Hypothesis<LabelledExample>> {
    const kept = this.settled.vectors;
    const solution = yield* this.learner.solve([...kept, ...this.pending], this.classes, kept.length);
    this.warnings = [...new Set([...this.warnings, ...solution.warnings])];
    return solution.hypothesis;
  }
}
