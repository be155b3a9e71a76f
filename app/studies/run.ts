import type { Encoding } from '../data/encoding.ts';
import { OutOfMemoryError } from '../engine/engine.ts';
import type { LabelledExample } from '../core/example.ts';
import { formatBytes, formatCount } from '../core/format.ts';
import { findLearner } from '../learners/choice.ts';
import type { Model } from '../models/model.ts';
import type { Origin } from '../models/views.ts';
import { type Curve, emptyCurve, extendCurve, nextMark } from './curve.ts';
import type { RunProgress } from './experiment.ts';
import { createTrainer, type Recipe } from './trainers/create.ts';
import type { Trainer } from './trainers/trainer.ts';

export type RunRecipe = Pick<Recipe, 'learner' | 'kernel' | 'seed'>;

/** One learner on one stream. Wherever its generators yield, it can be reported on, saved or dropped. */
export class OnlineRun {
  readonly trainer: Trainer;
  private readonly recipe: RunRecipe;
  private readonly memoryLimit: number;
  private encoding: Encoding;
  private curve: Curve = emptyCurve();
  private trainSeconds = 0;
  private solverFraction = 0;
  /** A model may have been saved in the middle of a solve, which must end before its point is drawn. */
  private justLoaded = false;

  constructor({ learner, kernel, seed }: RunRecipe, encoding: Encoding, memoryLimit: number) {
    this.recipe = { learner, kernel, seed };
    this.encoding = encoding;
    this.memoryLimit = memoryLimit;
    this.trainer = createTrainer({ ...this.recipe, classes: encoding.classes });
  }

  static resume(model: Model, memoryLimit: number): OnlineRun {
    const run = new OnlineRun(model, model.encoding, memoryLimit);
    run.trainer.load(model.state, model.hypothesis);
    run.curve = structuredClone(model.curve);
    run.trainSeconds = model.trainSeconds;
    run.justLoaded = true;
    return run;
  }

  /** Takes the same encoding with, perhaps, more classes. */
  widen(encoding: Encoding): void {
    if (encoding.classes.length > this.encoding.classes.length) this.trainer.widen(encoding.classes);
    this.encoding = encoding;
  }

  *learn(examples: readonly LabelledExample[]): Generator<void> {
    const { trainer } = this;
    if (this.justLoaded) {
      yield* this.timed(() => trainer.learn([]));
      this.endCurve(this.curve);
      this.justLoaded = false;
    }
    for (let start = 0; start < examples.length;) {
      const mark = nextMark(trainer.examples);
      const slice = examples.slice(start, start + mark - trainer.examples);
      yield* this.timed(() => trainer.learn(slice));
      if (trainer.examples === mark) this.endCurve(this.curve);
      start += slice.length;
    }
    yield;
  }

  finish(): Generator<void> {
    return this.timed(() => this.trainer.finish());
  }

  /** `rowFraction` is the share of its rows that it has been given. */
  progress(rowFraction: number): RunProgress {
    const { examples, mistakes, size, bytes, warnings } = this.trainer;
    const fraction = mistakes === null ? this.solverFraction : rowFraction;
    const { trainSeconds } = this;
    return {
      examples,
      mistakes,
      size,
      bytes,
      trainSeconds,
      fraction,
      curve: this.endCurve(structuredClone(this.curve)),
      warnings: [...warnings],
    };
  }

  toModel(origins: Origin[]): Model {
    const { trainer, encoding } = this;
    const { examples, mistakes, bytes, trainSeconds, curve } = this.progress(1);
    const learned = { hypothesis: trainer.hypothesis(), state: trainer.save() };
    return { ...this.recipe, encoding, origins, examples, mistakes, bytes, trainSeconds, curve, ...learned };
  }

  private endCurve(curve: Curve): Curve {
    const { examples, mistakes, size, bytes } = this.trainer;
    return examples ? extendCurve(curve, { examples, mistakes: mistakes ?? 0, size, bytes }) : curve;
  }

  private *timed(work: () => Iterable<number>): Generator<void> {
    let start = performance.now();
    for (this.solverFraction of work()) {
      this.trainSeconds += (performance.now() - start) / 1000;
      this.checkMemory();
      yield;
      start = performance.now();
    }
    this.trainSeconds += (performance.now() - start) / 1000;
    this.checkMemory();
  }

  private checkMemory(): void {
    const { bytes, size } = this.trainer;
    if (bytes <= this.memoryLimit) return;
    const { title, parameters, family } = findLearner(this.recipe.learner.name);
    // A factor grows with the square of the size, so this budget fits whatever the learner holds.
    const budget = formatCount(Math.max(1, Number(((size * this.memoryLimit) / bytes / 2).toPrecision(1))));
    const advice =
      family === 'svm'
        ? 'Use a smaller cache or chunk, or a learner with a budget'
        : `${'budget' in parameters ? 'Give it' : 'Use a learner with'} a budget of about ${budget}`;
    throw new OutOfMemoryError(
      `${title} reached the memory limit of ${formatBytes(this.memoryLimit)}. ${advice}, or raise the limit.`,
      'budget',
    );
  }
}
