// Progressive validation (Blum, Kalai and Langford 1999): the one loop through which every learner is fed.
import type { LabelledExample } from '../core/example.ts';
import type { Prediction } from '../core/prediction.ts';
import { type Encoding, isTable } from '../data/encoding/schema.ts';
import { LOOK_AHEAD } from '../engine/support-set.ts';
import { definitionOf } from '../learners/choice.ts';
import type { LearnerDefinition, Registry } from '../learners/kit/learner.ts';
import { copyCurve, type Curve, emptyCurve, extendCurve, nextMark } from '../metrics/curve.ts';
import { isOnline, type Metric, type Scores, type Task } from '../metrics/metric.ts';
import { METRICS } from '../metrics/registry.ts';
import { Scoreboard } from '../metrics/scoreboard.ts';
import { streamMetrics } from '../metrics/stream.ts';
import { Mistakes } from '../metrics/tallies/mistakes.ts';
import { type Chain, taskOf } from '../models/classifier.ts';
import { type Decision, thresholdOf } from '../models/decision.ts';
import type { Model } from '../models/model.ts';
import type { Origin } from '../models/views.ts';
import { DEFAULT_STREAM, type StreamSettings } from './config.ts';
import type { RunProgress } from './experiment.ts';
import { checkMemory } from './memory-limit.ts';
import { OnlineCalibration } from './online-calibration.ts';
import { Teacher } from './teacher.ts';
import { createTrainer, type Recipe } from './trainers/create.ts';
import type { Trainer } from './trainers/trainer.ts';

/** What a run takes from the program around it. */
export interface RunContext {
  registry: Registry;
  /** In bytes. */
  memoryLimit: number;
  /** Makes a learner that solves in chunks do so at least this often. */
  mostRowsPerSolve?: number;
  /** Left out, every label comes at once, and nothing is assumed of the order. */
  stream?: Pick<StreamSettings, 'order' | 'delay' | 'labelShare'>;
  /** Adds the training time to the curve, which then differs from one run to the next. */
  recordsTime?: boolean;
  /** Hears of every prediction before the learner goes on. */
  onRound?(x: LabelledExample, prediction: Prediction, isAsked: boolean, run: ProgressiveRun): void;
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
  private readonly teacher: Teacher;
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
    const newTrainer = () =>
      createTrainer(this.recipe, this.encoding.classes, context.registry, context.mostRowsPerSolve);
    this.teacher = new Teacher(this.definition.title, newTrainer, context.stream ?? DEFAULT_STREAM, seed);
    this.trainer = this.teacher.trainer;
    this.decision = decision;
    this.calibration = calibrated ? new OnlineCalibration(encoding.classes.length) : undefined;
    this.scoreboard = new Scoreboard(this.task, this.metrics);
  }

  static resume(model: Model, context: RunContext): ProgressiveRun {
    const run = new ProgressiveRun(model, model.encoding, context);
    run.teacher.load(model.state, model.hypothesis, model.encoding.classes.length);
    if (model.calibration) run.calibration = new OnlineCalibration(model.encoding.classes.length, model);
    run.scoreboard = Scoreboard.load(run.task, model.tallies, run.metrics);
    run.examples = model.examples;
    run.curve = copyCurve(model.curve);
    run.trainSeconds = model.trainSeconds;
    return run;
  }

  /** Null for a batch learner, which predicts none of the stream. */
  get mistakes(): number | null {
    return this.scoreboard.tally(Mistakes)?.count ?? null;
  }

  /** The online metrics, by name. */
  scores(): Scores {
    const { skipped } = this.teacher.feedback;
    return { ...this.scoreboard.scores(), labelsUsed: this.examples - skipped };
  }

  /** Of the model as it stands, if it has been recorded. */
  get testError(): number | null {
    const { examples, metrics } = this.curve;
    return (
      (examples.at(-1) === this.examples && 'testError' in metrics ? metrics.testError.at(-1) : null) ?? null
    );
  }

  recordTestError(testError: number): void {
    this.endCurve(this.curve, testError);
  }

  /** Forgets what has been counted, and counts these metrics from here on. */
  judgeAfresh(metrics: readonly Metric[]): void {
    this.scoreboard = new Scoreboard(this.task, metrics);
  }

  /** Takes the same encoding with, perhaps, more classes and features, and any new wishes for the model's last links. */
  adopt(encoding: Encoding, { calibrated, decision = this.decision }: Partial<Finishing> = {}): void {
    const { classes } = encoding;
    if (classes.length > this.encoding.classes.length) {
      this.trainer.widen(classes);
      this.teacher.goOn();
      this.calibration?.widen(classes.length);
      if (thresholdOf(this.decision) !== null) this.notes.push(THRESHOLD_DROPPED);
    }
    if (isTable(encoding) && encoding.features > this.encoding.features)
      this.trainer.addFeatures?.(1 - this.encoding.features / encoding.features);
    this.encoding = encoding;
    this.decision = classes.length === 2 ? decision : null;
    if (calibrated) this.calibration ??= new OnlineCalibration(classes.length);
    this.scoreboard.task = this.task;
  }

  *learn(examples: readonly LabelledExample[]): Generator<void> {
    yield* this.catchUp();
    if (examples.length) this.teacher.goOn();
    for (let start = 0; start < examples.length;) {
      const mark = nextMark(this.examples);
      const began = performance.now();
      start = this.playRounds(examples, start, Math.min(examples.length, start + mark - this.examples));
      this.account(began);
      if (this.trainer.mustSolve) yield* this.catchUp();
      else if (this.examples === mark) this.endCurve(this.curve);
    }
    yield;
  }

  *finish(): Generator<void> {
    yield* this.catchUp();
    const unseen = yield* this.timed(this.teacher.finish(this.calibration !== undefined));
    this.calibration?.addProvisionally(unseen);
  }

  /** Judges a batch learner, which has no online predictions, on folds of the rows that it was given. */
  *crossValidate(): Generator<void> {
    const folds = this.trainer.crossValidate?.();
    for (const { label, prediction } of folds ? yield* this.timed(folds) : [])
      this.tell(label, prediction, true);
  }

  /** `rowFraction` is the share of its rows that it has been given. */
  progress(rowFraction: number): RunProgress {
    const { size, bytes, isBatch, warnings } = this.teacher.current;
    const { examples, mistakes, trainSeconds } = this;
    return {
      ...{ examples, mistakes, size, bytes, trainSeconds },
      // A fitted model goes on one example at a time, but nothing was counted on its earlier ones.
      isBatch: isBatch || mistakes === null,
      metrics: this.scores(),
      fraction: isBatch ? this.solverFraction : rowFraction,
      curve: this.endCurve(copyCurve(this.curve)),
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
    return { ...this.links(), hypothesis: this.teacher.current.hypothesis() };
  }

  toModel(origins: Origin[]): Model {
    const { examples, mistakes, bytes, trainSeconds, curve } = this.progress(1);
    return {
      ...{ ...this.recipe, ...this.chain(), encoding: this.encoding, origins },
      ...{ examples, mistakes, bytes, trainSeconds, curve },
      state: this.teacher.save(),
      tallies: this.scoreboard.save(),
      ...(this.calibration && { calibrator: this.calibration.save() }),
    };
  }

  private get task(): Task {
    return {
      ...taskOf({ encoding: this.encoding, decision: this.decision, calibration: null }),
      hasProbabilities: this.calibration !== undefined,
      delay: this.teacher.feedback.delay,
    };
  }

  private get metrics(): Metric[] {
    if (this.trainer.isBatch) return [];
    return [...ONLINE_METRICS, ...streamMetrics(this.context.stream?.order === 'file')];
  }

  /**
   * Each round: predict, tell the metrics, and only then teach what has arrived. It stops early at a solve, and gives
   * the next position.
   */
  private playRounds(examples: readonly LabelledExample[], start: number, end: number): number {
    const { trainer, feedback } = this.teacher;
    for (let i = start; i < end; i++) {
      if ((i - start) % LOOK_AHEAD === 0) trainer.lookAhead(examples.slice(i, Math.min(end, i + LOOK_AHEAD)));
      const x = examples[i];
      const scored = trainer.isBatch ? undefined : trainer.predict(x);
      const isAsked = feedback.asks(scored);
      const isPrompt = isAsked && !feedback.delay;
      const told = scored && this.tell(x.label, scored, isPrompt);
      if (told) this.context.onRound?.(x, told, isAsked, this);
      if (isPrompt) trainer.teach(x);
      else if (isAsked) feedback.postpone(x, this.examples, this.evidenceToKeep(scored));
      this.examples++;
      this.teacher.teachLate(this.examples, this.calibration);
      if (trainer.mustSolve) return i + 1;
    }
    return end;
  }

  /** The metrics know every label at once. The calibration is part of the model, and knows only those it is given. */
  private tell(label: number, scored: Prediction, isGiven: boolean): Prediction {
    const told = this.calibration?.calibrate(scored, isGiven ? label : null, this.decision) ?? scored;
    this.scoreboard.add(label, told);
    return told;
  }

  private evidenceToKeep(scored: Prediction | undefined): Float64Array | undefined {
    return this.calibration && !scored?.isTie ? scored?.evidence : undefined;
  }

  /** A run may have been stopped in the middle of a solve, or saved under a longer delay than it now has. */
  private *catchUp(): Generator<void> {
    const teachLate = () => this.teacher.teachLate(this.examples, this.calibration);
    for (teachLate(); this.trainer.mustSolve; teachLate()) yield* this.solve();
  }

  private *solve(): Generator<void> {
    const unseen = yield* this.timed(this.trainer.solve(this.calibration !== undefined));
    this.calibration?.add(unseen);
    if (this.examples === nextMark(this.examples - 1)) this.endCurve(this.curve);
  }

  private endCurve(curve: Curve, testError = this.testError): Curve {
    const { examples } = this;
    const { size, bytes } = this.teacher.current;
    if (!examples) return curve;
    return extendCurve(curve, {
      examples,
      mistakes: this.mistakes ?? 0,
      size,
      bytes,
      metrics: { ...this.scores(), testError, seconds: this.context.recordsTime ? this.trainSeconds : null },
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
