// Progressive validation (Blum, Kalai and Langford 1999): the one loop through which every learner is fed.
import { InputError } from '../core/errors.ts';
import type { Example, LabelledExample } from '../core/example.ts';
import type { Prediction } from '../core/prediction.ts';
import { readExamples, readRecord, saveExamples, type State } from '../core/state.ts';
import { type Encoding, isTable } from '../data/encoding/schema.ts';
import { counted } from '../data/wording.ts';
import { LOOK_AHEAD } from '../engine/support-set.ts';
import { budgetOf, definitionOf } from '../learners/choice.ts';
import type { LearnerDefinition } from '../learners/kit/learner.ts';
import { copyCurve, type Curve, emptyCurve, extendCurve, nextMark } from '../metrics/curve.ts';
import { isOnline, type Metric, type Scores, type Task } from '../metrics/metric.ts';
import { METRICS } from '../metrics/registry.ts';
import { Scoreboard } from '../metrics/scoreboard.ts';
import { streamMetrics } from '../metrics/stream.ts';
import { Mistakes } from '../metrics/tallies/mistakes.ts';
import { NumberErrors } from '../metrics/tallies/number-errors.ts';
import { type Head, plainHead } from '../models/head.ts';
import type { Model } from '../models/model.ts';
import type { Predictor } from '../models/predictor.ts';
import { refuseSequences } from '../models/rows-alone.ts';
import { DEFAULT_STREAM } from './config.ts';
import type { RunProgress } from './experiment.ts';
import { Feedback } from './feedback.ts';
import type { OnlineHead } from './heads/online-head.ts';
import { startHead } from './heads/registry.ts';
import { emptyMemory, type Memory, readMemory, remember, saveMemory } from './lots/memory.ts';
import { checkMemory } from './memory-limit.ts';
import { Origins } from './origins.ts';
import { BY_ROW } from './splits/by-row.ts';
import { createTrainer, type TrainerContext } from './trainers/create.ts';
import type { RunSettings, Trainer } from './trainers/trainer.ts';

export interface RunContext extends TrainerContext {
  /** In bytes. */
  memoryLimit: number;
  /** Adds the training time to the curve, which then differs from one run to the next. */
  recordsTime?: boolean;
  /** Hears of every prediction before the learner goes on. */
  onRound?(x: LabelledExample, prediction: Prediction, isAsked: boolean, run: ProgressiveRun): void;
}

/** The share of a solve's progress bar that cross-validation takes. */
const CROSS_VALIDATION_SHARE = 0.5;

/** One learner on one stream. Wherever its generators yield, it can be reported on, saved or dropped. */
export class ProgressiveRun {
  readonly trainer: Trainer;
  readonly origins = new Origins();
  examples = 0;
  encoding: Encoding;
  head: OnlineHead;
  /** Of the rows that it is being given, for those that its trainer holds out. */
  splitter = BY_ROW;
  readonly settings: RunSettings;
  private readonly context: RunContext;
  private readonly definition: LearnerDefinition;
  private readonly feedback: Feedback;
  /** A copy of the trainer that has also had the labels which were still to come when the stream ended. */
  private ending: Trainer | undefined;
  private scoreboard: Scoreboard;
  private curve: Curve = emptyCurve();
  private trainSeconds = 0;
  /** Of a fitted model, for its next lot. Rows that come one at a time join the memory, and leave the descent as it is. */
  private memory: Memory | undefined;
  private descent: State | undefined;
  private mostBytes: number | undefined;
  /** How far a batch learner is, whose rows are no measure of that. */
  private solverFraction: number | undefined;

  constructor(settings: RunSettings & { head?: Head }, encoding: Encoding, context: RunContext) {
    const { learner, kernel, seed, head = plainHead(encoding) } = settings;
    refuseSequences(encoding, 'learn a row alone');
    this.settings = { learner, kernel, seed };
    this.encoding = encoding;
    this.context = { splitter: () => this.splitter, ...context };
    this.definition = definitionOf(learner, context.registry);
    this.trainer = createTrainer(this.settings, encoding.classes, this.context);
    this.feedback = new Feedback(context.stream ?? DEFAULT_STREAM, seed);
    this.head = startHead(head, encoding.classes.length);
    this.scoreboard = new Scoreboard(this.task, this.metrics);
    if (this.definition.family === 'fitted') this.memory = emptyMemory();
  }

  static resume({ predictor, training, history }: Model, context: RunContext): ProgressiveRun {
    if (!training) throw new InputError('This model only predicts: its file has no training state.');
    const { encoding, kernel, hypothesis, head } = predictor;
    const run = new ProgressiveRun({ ...history, kernel }, encoding, context);
    const { feedback, vectors } = readRecord(training.state) as Partial<Record<string, State>>;
    run.trainer.load(training.state, { ...hypothesis, ...(vectors && { vectors: readExamples(vectors) }) });
    if (feedback) run.feedback.load(feedback, encoding.classes.length);
    run.head = startHead(head, encoding.classes.length, training.calibrator);
    run.scoreboard = Scoreboard.load(run.task, training.tallies, run.metrics);
    run.memory =
      training.memory === undefined ? undefined : readMemory(training.memory, encoding.classes.length);
    run.descent = training.descent;
    run.mostBytes = training.size;
    run.origins.load(history.origins);
    run.examples = history.examples;
    run.curve = copyCurve(history.curve);
    run.trainSeconds = history.trainSeconds;
    return run;
  }

  /** A new run or, from a saved model, one that goes on with the encoding and the head that are now asked for. */
  static start(
    settings: RunSettings & { head: Head },
    encoding: Encoding,
    context: RunContext,
    saved?: Model,
  ) {
    if (!saved) return new ProgressiveRun(settings, encoding, context);
    const run = ProgressiveRun.resume(saved, context);
    run.adopt(encoding, settings.head);
    return run;
  }

  /** Null for a batch learner, which predicts none of the stream. A number's errors are not counted, so it has 0. */
  get mistakes(): number | null {
    if (this.scoreboard.tally(NumberErrors)) return 0;
    return this.scoreboard.tally(Mistakes)?.count ?? null;
  }

  /** It was made by `fit`, or is to be. */
  get isFitted(): boolean {
    return this.memory !== undefined || this.definition.family === 'fitted';
  }

  /** The online metrics, by name. */
  scores(): Scores {
    return { ...this.scoreboard.scores(), labelsUsed: this.examples - this.feedback.skipped };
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

  /** A single row's step would undo the rounding that holds a fitted model to its size. */
  expectNoSize(): void {
    if (this.mostBytes === undefined) return;
    throw new InputError(
      `This model is held to ${counted(this.mostBytes, 'byte')}, and learning row by row would make it larger. Train it on the rows as one lot: with every label at once, and no log of rounds.`,
    );
  }

  /** Forgets what has been counted, and counts this metric from here on. */
  judgeAfresh(metric: Metric): void {
    this.scoreboard = new Scoreboard(this.task, [metric]);
  }

  /** Takes the same encoding with, perhaps, more classes and features, and any new wishes for the head. */
  adopt(encoding: Encoding, wished?: Head): void {
    const { classes, features } = encoding;
    if (classes.length > this.encoding.classes.length) this.ending = undefined;
    this.trainer.grow(classes, isTable(encoding) ? Math.max(0, 1 - this.encoding.features / features) : 0);
    this.head.adopt(classes.length, wished);
    this.encoding = encoding;
    this.scoreboard.task = this.task;
  }

  *learn(batch: readonly LabelledExample[]): Generator<void> {
    if (batch.length) this.expectNoSize();
    const examples = this.origins.mark(batch);
    yield* this.catchUp();
    if (examples.length) this.ending = undefined;
    const lessons = this.head.lessonsOf(examples);
    for (let start = 0; start < examples.length;) {
      const mark = nextMark(this.examples);
      const began = performance.now();
      const end = Math.min(examples.length, start + mark - this.examples);
      start = this.playRounds(examples, lessons, start, end);
      this.account(began);
      if (this.trainer.mustSolve) yield* this.catchUp();
      else if (this.examples === mark) this.endCurve(this.curve);
    }
    yield;
  }

  /** The trainer itself goes on waiting for the last labels, so that it can go on as if the stream had not ended. */
  *finish(): Generator<void, void> {
    yield* this.catchUp();
    if (!this.feedback.waiting.length) return yield* this.solve(this.trainer, true);
    const copy = createTrainer(this.settings, this.encoding.classes, this.context);
    copy.load(this.trainer.save(), this.trainer.hypothesis());
    yield* this.timed(this.feedback.anticipate(copy));
    yield* this.solve(copy, true);
    this.ending = copy;
  }

  /** Judges a batch learner, which has no online predictions, on folds of the rows that it was given. */
  *crossValidate(): Generator<void> {
    const folds = this.definition.isBatch && this.trainer.crossValidate?.();
    for (const { label, prediction } of folds ? yield* this.timed(folds) : [])
      this.head.learn(label, this.head.inputOf(this.tell(this.head.labelOf(label), prediction)));
  }

  /** `rowFraction` is the share of its rows that it has been given. */
  progress(rowFraction: number): RunProgress {
    const { size, bytes, warnings } = (this.ending ?? this.trainer).status();
    const { examples, mistakes, trainSeconds } = this;
    return {
      ...{ examples, mistakes, size, bytes, trainSeconds },
      metrics: this.scores(),
      fraction: this.solverFraction ?? rowFraction,
      curve: this.endCurve(copyCurve(this.curve)),
      warnings: [...warnings, ...this.head.warnings(rowFraction === 1)],
    };
  }

  predictor(): Predictor {
    const { encoding, settings, head } = this;
    const hypothesis = (this.ending ?? this.trainer).hypothesis();
    return { encoding, kernel: settings.kernel, hypothesis, head: head.head };
  }

  toModel(): Model {
    const { feedback, settings, trainer } = this;
    const { examples, mistakes, bytes, trainSeconds, curve } = this.progress(1);
    const [origins, calibrator] = [this.origins.after(examples), this.head.save()];
    const state = {
      ...readRecord(trainer.save()),
      ...(!feedback.isPlain && { feedback: feedback.save() }),
      // The trainer goes on from its own vectors, which are not those of the finished hypothesis.
      ...(this.ending && { vectors: saveExamples(trainer.hypothesis().vectors) }),
    };
    const { learner, seed } = settings;
    const { descent, mostBytes: size } = this;
    const memory = this.memory && saveMemory(this.memory);
    return {
      predictor: this.predictor(),
      training: { state, tallies: this.scoreboard.save(), calibrator, memory, descent, size },
      history: { learner, seed, origins, examples, mistakes, bytes, trainSeconds, curve },
    };
  }

  private get task(): Task {
    return { ...this.head.task, delay: this.feedback.delay };
  }

  private get metrics(): Metric[] {
    if (this.definition.isBatch) return [];
    return [...METRICS.filter(isOnline), ...streamMetrics(this.context.stream?.order === 'file')];
  }

  /**
   * Each round: predict, tell the metrics, and only then teach what has arrived. It stops early at a solve, and gives
   * the next position.
   */
  private playRounds(
    examples: readonly LabelledExample[],
    lessons: readonly LabelledExample[],
    start: number,
    end: number,
  ): number {
    const { trainer, feedback, head, memory } = this;
    const budget = budgetOf(this.settings.learner) ?? 0;
    for (let i = start; i < end; i++) {
      if ((i - start) % LOOK_AHEAD === 0) trainer.lookAhead(lessons.slice(i, Math.min(end, i + LOOK_AHEAD)));
      const x = lessons[i];
      const scored = trainer.predict(x);
      // A number has no margin, so its labels are asked for at random.
      const isAsked = feedback.asks(this.encoding.target ? undefined : scored);
      const answered = scored && this.tell(examples[i].label, scored, x);
      if (answered) this.context.onRound?.(examples[i], answered, isAsked, this);
      else this.solverFraction = 0;
      if (isAsked && memory) remember(memory, examples[i], this.examples + 1, this.encoding, budget);
      // The metrics know every label at once. The head is part of the model, and knows only those that it is given.
      const wait = x.wait && !trainer.isBandit ? x.wait : 0;
      if (isAsked && answered && (feedback.delay || wait)) {
        feedback.postpone(x, this.examples + wait, head.inputOf(answered));
      } else if (isAsked) {
        if (answered) head.learn(x.label, head.inputOf(answered));
        trainer.teach(x);
      }
      feedback.deliver(++this.examples, trainer, head);
      if (trainer.mustSolve) return i + 1;
    }
    return end;
  }

  private tell(label: number, scored: Prediction, x?: Example): Prediction {
    const answered = this.head.answer(scored, x);
    this.scoreboard.add(label, answered);
    return answered;
  }

  /** A run may have been stopped in the middle of a solve, or saved under a longer delay than it now has. */
  private *catchUp(): Generator<void> {
    const deliver = () => this.feedback.deliver(this.examples, this.trainer, this.head);
    for (deliver(); this.trainer.mustSolve; deliver()) {
      yield* this.solve(this.trainer, false);
      if (this.examples === nextMark(this.examples - 1)) this.endCurve(this.curve);
    }
  }

  private *solve(trainer: Trainer, areLast: boolean): Generator<void, void> {
    const folds = this.head.isFitted && trainer.crossValidate?.();
    const heldOut = folds ? yield* this.timed(folds, 0, CROSS_VALIDATION_SHARE) : [];
    yield* this.timed(trainer.solve(areLast), heldOut.length && CROSS_VALIDATION_SHARE);
    this.head.learnHeldOut(heldOut, areLast);
  }

  private endCurve(curve: Curve, testError = this.testError): Curve {
    const { examples } = this;
    if (!examples) return curve;
    const { size, bytes } = (this.ending ?? this.trainer).status();
    const seconds = this.context.recordsTime ? this.trainSeconds : null;
    const metrics = { ...this.scores(), testError, seconds };
    return extendCurve(curve, { examples, mistakes: this.mistakes ?? 0, size, bytes, metrics });
  }

  /** Runs a solver, which takes the progress bar from one share to another, and counts its time without the pauses. */
  private *timed<Result>(steps: Generator<number, Result>, from = 0, to = 1): Generator<void, Result> {
    for (;;) {
      const began = performance.now();
      const step = steps.next();
      this.account(began);
      if (step.done) return step.value;
      if (this.definition.isBatch) this.solverFraction = from + (to - from) * step.value;
      yield;
    }
  }

  private account(began: number): void {
    this.trainSeconds += (performance.now() - began) / 1000;
    checkMemory(this.trainer.status(), this.context.memoryLimit, this.definition);
  }
}
