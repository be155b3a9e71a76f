// Progressive validation (Blum, Kalai and Langford 1999): the one loop through which every learner is fed.
import type { LabelledExample } from '../core/example.ts';
import type { Prediction } from '../core/prediction.ts';
import type { Encoding } from '../data/encoding/schema.ts';
import { LOOK_AHEAD } from '../engine/support-set.ts';
import { definitionOf } from '../learners/choice.ts';
import type { LearnerDefinition, Registry } from '../learners/kit/learner.ts';
import { type Curve, emptyCurve, extendCurve, nextMark } from '../metrics/curve.ts';
import { isOnline, type Metric, type Scores, type Task } from '../metrics/metric.ts';
import { METRICS } from '../metrics/registry.ts';
import { Scoreboard } from '../metrics/scoreboard.ts';
import { Mistakes } from '../metrics/tallies/mistakes.ts';
import { type Chain, taskOf } from '../models/classifier.ts';
import { type Decision, thresholdOf } from '../models/decision.ts';
import type { Model } from '../models/model.ts';
import type { Origin } from '../models/views.ts';
import type { RunProgress } from './experiment.ts';
import { checkMemory } from './memory-limit.ts';
import { OnlineCalibration } from './online-calibration.ts';
import { createTrainer, type Recipe } from './trainers/create.ts';
import type { Trainer } from './trainers/trainer.ts';

/** What a run takes from the program around it. */
export interface RunContext {
  registry: Registry;
  /** In bytes. */
  memoryLimit: number;
  /** Makes a learner that solves in chunks do so at least this often. */
  mostRowsPerSolve?: number;
}

/** The links of a model after its scorer. */
export interface Finishing {
  calibrated: boolean;
  decision: Decision | null;
}

const ONLINE_METRICS = METRICS.filter(isOnline);
const THRESHOLD_DROPPED =
  'The threshold was for two classes. With more, the model names the likeliest class.';

/** One learner on one stream. Wherever its generators yield, it can be reported on, saved or dropped. */
export class ProgressiveRun {
  readonly trainer: Trainer;
  examples = 0;
  encoding: Encoding;
  private readonly recipe: Recipe;
  private readonly context: RunContext;
  private readonly definition: LearnerDefinition;
  private decision: Decision | null;
  private calibration: OnlineCalibration | undefined;
  private scoreboard: Scoreboard;
  private readonly notes: string[] = [];
  private curve: Curve = emptyCurve();
  private trainSeconds = 0;
  private solverFraction = 0;

  constructor(recipe: Recipe & Partial<Finishing>, encoding: Encoding, context: RunContext) {
    const { learner, kernel, seed, calibrated, decision = null } = recipe;
    this.recipe = { learner, kernel, seed };
    this.encoding = encoding;
    this.context = context;
    this.definition = definitionOf(learner, context.registry);
    this.trainer = createTrainer(recipe, encoding.classes, context.registry, context.mostRowsPerSolve);
    this.decision = decision;
    this.calibration = calibrated ? new OnlineCalibration(encoding.classes.length) : undefined;
    this.scoreboard = new Scoreboard(this.task, this.trainer.isBatch ? [] : ONLINE_METRICS);
  }

  static resume(model: Model, context: RunContext): ProgressiveRun {
    const run = new ProgressiveRun(model, model.encoding, context);
    run.trainer.load(model.state, model.hypothesis);
    if (model.calibration) run.calibration = new OnlineCalibration(model.encoding.classes.length, model);
    run.scoreboard = Scoreboard.load(run.task, model.tallies);
    run.examples = model.examples;
    run.curve = structuredClone(model.curve);
    run.trainSeconds = model.trainSeconds;
    return run;
  }

  /** Null for a batch learner, which predicts none of the stream. */
  get mistakes(): number | null {
    return this.scoreboard.tally(Mistakes)?.count ?? null;
  }

  /** The online metrics, by name. */
  scores(): Scores {
    return this.scoreboard.scores();
  }

  /** Forgets what has been counted, and counts these metrics from here on. */
  judgeAfresh(metrics: readonly Metric[]): void {
    this.scoreboard = new Scoreboard(this.task, metrics);
  }

  /** Takes the same encoding with, perhaps, more classes, and any new wishes for the model's last links. */
  adopt(encoding: Encoding, { calibrated, decision = this.decision }: Partial<Finishing> = {}): void {
    const { classes } = encoding;
    if (classes.length > this.encoding.classes.length) {
      this.trainer.widen(classes);
      this.calibration?.widen(classes.length);
      if (thresholdOf(this.decision) !== null) this.notes.push(THRESHOLD_DROPPED);
    }
    this.encoding = encoding;
    this.decision = classes.length === 2 ? decision : null;
    if (calibrated) this.calibration ??= new OnlineCalibration(classes.length);
    this.scoreboard.task = this.task;
  }

  *learn(examples: readonly LabelledExample[]): Generator<void> {
    // It may have been stopped in the middle of a solve.
    if (this.trainer.mustSolve) yield* this.solve();
    for (let start = 0; start < examples.length;) {
      const mark = nextMark(this.examples);
      const began = performance.now();
      start = this.playRounds(examples, start, Math.min(examples.length, start + mark - this.examples));
      this.account(began);
      if (this.trainer.mustSolve) yield* this.solve();
      else if (this.examples === mark) this.endCurve(this.curve);
    }
    yield;
  }

  *finish(): Generator<void> {
    if (this.trainer.mustSolve) yield* this.solve();
    const unseen = yield* this.timed(this.trainer.finish(this.calibration !== undefined));
    this.calibration?.addProvisionally(unseen);
  }

  /** Judges a batch learner, which has no online predictions, on folds of the rows that it was given. */
  *crossValidate(): Generator<void> {
    const folds = this.trainer.crossValidate?.();
    for (const { label, prediction } of folds ? yield* this.timed(folds) : []) this.tell(label, prediction);
  }

  /** `rowFraction` is the share of its rows that it has been given. */
  progress(rowFraction: number): RunProgress {
    const { size, bytes, isBatch, warnings } = this.trainer;
    const { examples, mistakes, trainSeconds } = this;
    return {
      ...{ examples, mistakes, size, bytes, trainSeconds, isBatch },
      metrics: this.scores(),
      fraction: isBatch ? this.solverFraction : rowFraction,
      curve: this.endCurve(structuredClone(this.curve)),
      warnings: [
        ...warnings,
        ...this.notes,
        ...(rowFraction === 1 ? (this.calibration?.warnings ?? []) : []),
      ],
    };
  }

  /** What follows the scorer, as it stands now. */
  links(): Omit<Chain, 'hypothesis'> {
    const { encoding, decision } = this;
    return {
      kernel: this.recipe.kernel,
      encoding,
      decision,
      calibration: this.calibration?.calibration ?? null,
    };
  }

  chain(): Chain {
    return { ...this.links(), hypothesis: this.trainer.hypothesis() };
  }

  toModel(origins: Origin[]): Model {
    const { examples, mistakes, bytes, trainSeconds, curve } = this.progress(1);
    return {
      ...{ ...this.recipe, ...this.chain(), encoding: this.encoding, origins },
      ...{ examples, mistakes, bytes, trainSeconds, curve },
      state: this.trainer.save(),
      tallies: this.scoreboard.save(),
      ...(this.calibration && { calibrator: this.calibration.save() }),
    };
  }

  private get task(): Task {
    return {
      ...taskOf({ encoding: this.encoding, decision: this.decision, calibration: null }),
      hasProbabilities: this.calibration !== undefined,
    };
  }

  /** Each round: predict, tell the metrics, and only then teach. It stops early at a solve, and gives the next position. */
  private playRounds(examples: readonly LabelledExample[], start: number, end: number): number {
    const { trainer } = this;
    const predicts = !trainer.isBatch;
    for (let i = start; i < end; i++) {
      if ((i - start) % LOOK_AHEAD === 0) trainer.lookAhead(examples.slice(i, Math.min(end, i + LOOK_AHEAD)));
      const x = examples[i];
      if (predicts) this.tell(x.label, trainer.predict(x));
      trainer.teach(x);
      this.examples++;
      if (trainer.mustSolve) return i + 1;
    }
    return end;
  }

  private tell(label: number, scored: Prediction): void {
    this.scoreboard.add(label, this.calibration?.calibrate(scored, label, this.decision) ?? scored);
  }

  private *solve(): Generator<void> {
    const unseen = yield* this.timed(this.trainer.solve(this.calibration !== undefined));
    this.calibration?.add(unseen);
    if (this.examples === nextMark(this.examples - 1)) this.endCurve(this.curve);
  }

  private endCurve(curve: Curve): Curve {
    const { examples } = this;
    const { size, bytes } = this.trainer;
    if (!examples) return curve;
    return extendCurve(curve, {
      examples,
      mistakes: this.mistakes ?? 0,
      size,
      bytes,
      metrics: this.scores(),
    });
  }

  /** Runs a solver, and counts its time without the pauses. */
  private *timed<Result>(steps: Generator<number, Result>): Generator<void, Result> {
    for (;;) {
      const began = performance.now();
      const step = steps.next();
      this.account(began);
      if (step.done) return step.value;
      this.solverFraction = step.value;
      yield;
    }
  }

  private account(began: number): void {
    this.trainSeconds += (performance.now() - began) / 1000;
    checkMemory(this.trainer, this.context.memoryLimit, this.definition);
  }
}
