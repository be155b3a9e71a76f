import { detach, type Example, exampleBytes, type LabelledExample } from '../../core/example.ts';
import type { Hypothesis } from '../../core/hypothesis.ts';
import type { HeldOutPrediction, Prediction } from '../../core/prediction.ts';
import { Random, STREAMS } from '../../core/random.ts';
import { readField, readLabelled, saveLabelled, type State } from '../../core/state.ts';
import { relay } from '../../core/steps.ts';
import { plainEncoding } from '../../data/encoding/schema.ts';
import type { FittingLearner } from '../../learners/fit/online.ts';
import type { Setup } from '../../learners/kit/learner.ts';
import { plainHead } from '../../models/head.ts';
import { type Candidate, RECIPE_CANDIDATES } from '../fit/candidate.ts';
import { type FitProblem, problemOf } from '../fit/problem.ts';
import { oneByOne, search, SEARCH_SHARE } from '../fit/search.ts';
import { validationOf } from '../fit/trial.ts';
import type { Splitter } from '../splits/splitter.ts';
import { OnlineTrainer } from './online.ts';
import type { TrainerStatus } from './trainer.ts';

/** Collects rows and fits them at the end. A model that has been fitted goes on one example at a time. */
export class FittingTrainer extends OnlineTrainer {
  /** Null once they are fitted. */
  private rows: LabelledExample[] | null = [];
  private heldBytes = 0;
  /** Of the search on those rows. */
  private winner: Candidate | undefined;
  private readonly settings: { budget: number; seed: number };
  private readonly splitter: () => Splitter;

  constructor(learner: FittingLearner, setup: Setup, seed: number, splitter: () => Splitter) {
    super(learner, setup);
    this.settings = { budget: learner.budget, seed };
    this.splitter = splitter;
  }

  override status(): TrainerStatus {
    const status = super.status();
    return { ...status, bytes: status.bytes + this.heldBytes };
  }

  override predict(x: Example): Prediction | undefined {
    return this.rows ? undefined : super.predict(x);
  }

  override teach(x: LabelledExample): void {
    if (!this.rows) return super.teach(x);
    this.rows.push({ ...detach(x), label: x.label });
    this.heldBytes += exampleBytes(x);
    this.winner = undefined;
  }

  *crossValidate(): Generator<number, HeldOutPrediction[]> {
    if (!this.rows?.length) return [];
    const problem = this.problemOf(this.rows);
    const { winner, tried } = yield* search(RECIPE_CANDIDATES, problem.folds.tried, oneByOne(problem));
    this.winner = winner;
    return validationOf(tried.winner, problem).rows;
  }

  override *solve(): Generator<number, void> {
    const searched = this.winner ? 0 : SEARCH_SHARE;
    if (searched) yield* relay(this.crossValidate(), (done) => searched * done);
    if (!this.rows || !this.winner) return;
    const problem = this.problemOf(this.rows);
    const steps = this.winner.train(problem.set, problem, 'final');
    const { predictor, training } = yield* relay(
      steps,
      ({ fraction }) => searched + (1 - searched) * fraction,
    );
    this.load(training?.state ?? {}, predictor.hypothesis);
  }

  override save(): State {
    return this.rows ? { rows: saveLabelled(this.rows) } : super.save();
  }

  override load(state: State, hypothesis: Hypothesis): void {
    if (typeof state === 'object' && 'rows' in state)
      return readLabelled(readField(state, 'rows'), this.classes).forEach((x) => this.teach(x));
    super.load(state, hypothesis);
    [this.rows, this.heldBytes] = [null, 0];
  }

  private problemOf(rows: LabelledExample[]): FitProblem {
    const { classes, settings } = this;
    const sample = new Random(settings.seed, STREAMS.subsample).shuffle([...rows]);
    const encoding = plainEncoding(Array.from({ length: classes }, (_, c) => String(c)));
    return problemOf(
      { ...settings, encoding, head: plainHead(encoding) },
      { sample, rows: rows.length, classes },
      this.splitter(),
    );
  }
}
