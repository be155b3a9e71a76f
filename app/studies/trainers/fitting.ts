import { detach, exampleBytes, type LabelledExample } from '../../core/example.ts';
import type { Hypothesis } from '../../core/hypothesis.ts';
import { Random, STREAMS } from '../../core/random.ts';
import { readField, readLabelled, saveLabelled, type State } from '../../core/state.ts';
import type { FittingLearner } from '../../learners/fit/online.ts';
import { relay } from '../../core/steps.ts';
import { RECIPE_CANDIDATES } from '../fit/candidate.ts';
import { search, SEARCH_SHARE, unseenOf } from '../fit/search.ts';
import { unseenRows } from '../fit/unseen.ts';
import { OnlineTrainer } from './online.ts';
import type { UnseenRow } from './trainer.ts';

/** Collects rows and fits them at the end. A model that has been fitted goes on one example at a time. */
export class FittingTrainer extends OnlineTrainer {
  override isBatch = true;
  /** Null once they are fitted. */
  private rows: LabelledExample[] | null = [];
  private heldBytes = 0;
  private classes: number;
  private readonly settings: { budget: number; seed: number };

  constructor(learner: FittingLearner, random: Random, classes: number, seed: number) {
    super(learner, random);
    this.classes = classes;
    this.settings = { budget: learner.budget, seed };
  }

  override get bytes(): number {
    return super.bytes + this.heldBytes;
  }

  override teach(x: LabelledExample): void {
    if (!this.rows) return super.teach(x);
    this.rows.push({ ...detach(x), label: x.label });
    this.heldBytes += exampleBytes(x);
  }

  override *finish(): Generator<number, UnseenRow[]> {
    const { rows, classes, settings } = this;
    if (!rows?.length) return [];
    const set = {
      sample: new Random(settings.seed, STREAMS.subsample).shuffle([...rows]),
      rows: rows.length,
      classes,
    };
    const { winner, trials } = yield* relay(
      search(RECIPE_CANDIDATES, set, settings),
      (done) => SEARCH_SHARE * done,
    );
    const final = winner.train(set, settings, 'final');
    const { state, hypothesis } = yield* relay(
      final,
      ({ fraction }) => SEARCH_SHARE + (1 - SEARCH_SHARE) * fraction,
    );
    super.load(state, hypothesis);
    [this.rows, this.heldBytes] = [null, 0];
    return unseenRows(unseenOf(trials, winner));
  }

  override widen(classes: readonly string[]): void {
    super.widen(classes);
    this.classes = classes.length;
  }

  override save(): State {
    return this.rows ? { rows: saveLabelled(this.rows) } : super.save();
  }

  override load(state: State, hypothesis: Hypothesis): void {
    if (!hypothesis.vectors.length)
      return readLabelled(readField(state, 'rows'), this.classes).forEach((x) => this.teach(x));
    super.load(state, hypothesis);
    [this.rows, this.isBatch] = [null, false];
  }
}
