import { InputError } from '../core/errors.ts';
import { withOrigin } from '../core/example.ts';
import { finishSteps } from '../core/steps.ts';
import type { TrainingColumns } from '../data/dataset.ts';
import { growEncoding, growthNotes } from '../data/encoding.ts';
import { classFinder } from '../data/encoding/match-classes.ts';
import { type Encoding, isTable, trainingColumnsOf, usedColumns } from '../data/encoding/schema.ts';
import { filteredChunks } from '../data/order.ts';
import { quote, quoteSome } from '../data/wording.ts';
import type { Registry } from '../learners/kit/learner.ts';
import { LEARNERS } from '../learners/registry.ts';
import type { Curve } from '../metrics/curve.ts';
import type { Scores } from '../metrics/metric.ts';
import { Classifier, decide, expectProbabilities } from '../models/classifier.ts';
import { decisionFor, thresholdOf } from '../models/decision.ts';
import { sizeOf } from '../models/embeddings/registry.ts';
import { explain } from '../models/explanation.ts';
import type { Model } from '../models/model.ts';
import { encodeModel } from '../models/model-file.ts';
import type { Evaluation, Explanation, Origin } from '../models/views.ts';
import { evaluateRows } from '../studies/evaluate-rows.ts';
import { ProgressiveRun } from '../studies/progressive.ts';
import { batchesOf, heldOutBatches, shuffleSeedOf } from '../studies/rows.ts';
import { TestCurve } from '../studies/test-curve.ts';
import { Data } from './data.ts';
import { featureReader, type Features, widthOfFeatures } from './features.ts';
import { decidingOf, type DecisionOptions } from './options.ts';
import { contextOf, isPlain, settingsOf, type TrainOptions } from './stream.ts';

/** The origin of examples that are taught one at a time. */
const PROGRAM = 'a program';

/** What the library needs of the platform. */
export interface Host {
  version: string;
  writeFile(file: string, bytes: Uint8Array): Promise<void>;
}

export type Label = string | number;

/** How the model has done so far on examples that it predicted before it learned them. */
export interface Progress {
  examples: number;
  /** Null for a batch learner. */
  mistakes: number | null;
  metrics: Scores;
  curve: Curve;
}

/** A model that a program can ask and teach, one example at a time. A call that throws has changed nothing. */
export class OnlineModel {
  /** What the command line would have warned of when it was made and trained. */
  readonly warnings: string[];
  private readonly host: Host;
  private readonly registry: Registry;
  /** A loaded model stays as it was stored until it is taught, so that it predicts without its learner. */
  private state: ProgressiveRun | Model;
  private readonly origins: Origin[];
  private read: ReturnType<typeof featureReader>;
  private findClass: ReturnType<typeof classFinder>;
  private classifier: Classifier | undefined;
  /** It has learned since the classifier was last brought up to date. */
  private isStale = true;

  /** @internal */
  constructor(
    host: Host,
    state: ProgressiveRun | Model,
    { registry = LEARNERS, warnings = [] }: { registry?: Registry; warnings?: string[] } = {},
  ) {
    this.host = host;
    this.state = state;
    this.registry = registry;
    this.warnings = warnings;
    this.origins = state instanceof ProgressiveRun ? [] : [...state.origins];
    this.read = featureReader(state.encoding);
    this.findClass = classFinder(state.encoding);
  }

  get classes(): string[] {
    return [...this.state.encoding.classes];
  }

  /** The names of a table's columns that it uses. Empty where features go by number. */
  get columns(): string[] {
    return usedColumns(this.state.encoding).map(({ column }) => column.name);
  }

  /** The vectors that it stores. */
  get size(): number {
    return this.state instanceof ProgressiveRun
      ? this.finished(this.state).trainer.size
      : sizeOf(this.state.hypothesis);
  }

  /** The examples that it has learned. */
  get examples(): number {
    return this.state.examples;
  }

  /** @internal */
  get trainingColumns(): TrainingColumns {
    return trainingColumnsOf(this.state.encoding);
  }

  /** The name of a class. */
  predict(features: Features): string {
    const { state } = this;
    const x = this.read(features);
    // Between rounds an online learner can answer itself, which spares laying its hypothesis out afresh.
    const run = this.isStale && state instanceof ProgressiveRun ? state : undefined;
    const scored = run?.trainer.peek?.(x);
    const { label } = run && scored ? decide(scored, run.links()) : this.current().predictOne(x);
    return state.encoding.classes[label];
  }

  /** By class. Those of an SVM with more than two classes are votes. */
  scores(features: Features): Record<string, number> {
    return this.byClass(this.current().predictOne(this.read(features)).scores);
  }

  probabilities(features: Features): Record<string, number> {
    const { probabilities } = this.current().predictOne(this.read(features));
    if (!probabilities)
      throw new InputError('This model gives no probabilities. Create it with calibrate: true.');
    return this.byClass(probabilities);
  }

  /** Which columns drove the prediction, and the stored cases that are most like the example. */
  explain(features: Features): Explanation {
    return explain(this.toModel(), this.read(features), this.current());
  }

  /** One round of the progressive loop: it predicts, tells its metrics, and then learns. */
  learn(features: Features, label: Label): this {
    const { encoding, examples } = this.state;
    const { position } = this.findClass(String(label));
    if (position < 0) {
      throw new InputError(
        `The model has no class ${quote(String(label))}. Its classes are ${quoteSome(encoding.classes)}; addClass adds one.`,
      );
    }
    const run = this.run();
    finishSteps(run.learn([{ ...this.read(features, examples + 1), label: position }]));
    const width = isTable(encoding) ? 0 : widthOfFeatures(features);
    if (width > encoding.features) this.adopt({ ...encoding, features: width });
    this.recordOne();
    return this;
  }

  addClass(label: Label): this {
    const { encoding } = this.state;
    if (this.findClass(String(label)).position < 0)
      this.adopt({ ...encoding, classes: [...encoding.classes, String(label)] });
    return this;
  }

  /** Takes the model through the progressive loop on all the rows. New classes and categories join it. */
  train(data: Data, options: TrainOptions = {}): Progress {
    const { rows } = data;
    const shuffleSeed = shuffleSeedOf(settingsOf(options), 0);
    const { encoding, examples } = this.state;
    // Data that does not fit is refused here, before anything changes.
    const chunks = filteredChunks(rows.data, rows.include);
    const grown = growEncoding(
      encoding,
      rows.data.description,
      chunks,
      () => this.run().trainer.hypothesis().vectors,
    );
    const batches = batchesOf(rows, grown, shuffleSeed);
    const { test } = options;
    if (!isPlain(options)) this.restart(options);
    const run = this.adopt(grown);
    const length = examples + data.length;
    const learner = test ? new TestCurve(run, length, () => heldOutBatches(test.rows, grown)) : run;
    this.warnings.push(...growthNotes(encoding, grown));
    const origin = this.origins.length;
    try {
      for (const batch of batches)
        finishSteps(learner.learn(origin ? batch.map((x) => withOrigin(x, origin)) : batch));
    } finally {
      this.origins.push({
        ...this.originFor(data.name, run.examples - examples),
        ...(origin > 0 && { marked: true }),
      });
      this.isStale = true;
      if (!isPlain(options)) this.restart();
    }
    // A solver waits until it is asked, but an online learner would answer without its finishing step.
    if (run.trainer.peek) this.finished(this.run());
    return this.progress();
  }

  progress(): Progress {
    const { examples, mistakes, metrics, curve } = this.run().progress(1);
    return { examples, mistakes, metrics, curve };
  }

  /** Scores it on rows without learning them. */
  evaluate(data: Data): Evaluation {
    return finishSteps(evaluateRows(this.toModel(), data.rows));
  }

  /** Sets the positive class, and the cost or threshold by which a calibrated model names it. */
  decide(options: DecisionOptions): this {
    const model = this.toModel();
    const decision = decisionFor(decidingOf(options), model.encoding, [0, 0], model.decision);
    if (thresholdOf(decision) !== null) expectProbabilities(model);
    if (this.state instanceof ProgressiveRun) this.state.adopt(model.encoding, { decision });
    else this.state = { ...model, decision };
    this.isStale = true;
    return this;
  }

  /** The model file. */
  toBytes(): Promise<Uint8Array> {
    return encodeModel(this.toModel());
  }

  /** If it fails, an earlier file of that name stays as it was. */
  async save(file: string): Promise<void> {
    await this.host.writeFile(file, await this.toBytes());
  }

  private toModel(): Model {
    return this.state instanceof ProgressiveRun
      ? this.finished(this.state).toModel(this.origins)
      : this.state;
  }

  private finished(run: ProgressiveRun): ProgressiveRun {
    finishSteps(run.finish());
    return run;
  }

  private run(): ProgressiveRun {
    if (this.state instanceof ProgressiveRun) return this.state;
    return (this.state = ProgressiveRun.resume(this.state, contextOf(this.registry)));
  }

  /** Goes on under other settings of the stream. Labels that are no longer late arrive now. */
  private restart(options?: TrainOptions): void {
    const run = ProgressiveRun.resume(this.run().toModel([]), contextOf(this.registry, options));
    finishSteps(run.learn([]));
    this.state = run;
  }

  private adopt(encoding: Encoding): ProgressiveRun {
    const run = this.run();
    run.adopt(encoding);
    this.read = featureReader(encoding);
    this.findClass = classFinder(encoding);
    this.isStale = true;
    return run;
  }

  private originFor(data: string, examples: number): Origin {
    return { data, examples, date: new Date().toISOString(), version: this.host.version };
  }

  private recordOne(): void {
    const last = this.origins.at(-1);
    if (last?.data === PROGRAM)
      this.origins[this.origins.length - 1] = { ...last, examples: last.examples + 1 };
    else this.origins.push(this.originFor(PROGRAM, 1));
    this.isStale = true;
  }

  private current(): Classifier {
    if (this.classifier && !this.isStale) return this.classifier;
    const chain = this.state instanceof ProgressiveRun ? this.finished(this.state).chain() : this.state;
    if (this.classifier) this.classifier.reload(chain);
    this.isStale = false;
    return (this.classifier ??= new Classifier(chain));
  }

  private byClass(values: Float64Array): Record<string, number> {
    return Object.fromEntries(this.state.encoding.classes.map((name, c) => [name, values.at(c) ?? 0]));
  }
}
