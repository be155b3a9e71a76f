import { checked, InputError } from '../core/errors.ts';
import { ruleOf } from '../core/hypothesis.ts';
import { spellAll } from '../core/message.ts';
import { finishSteps } from '../core/steps.ts';
import { isNumeric, type Target, targetIn } from '../core/target.ts';
import type { TrainingColumns } from '../data/dataset.ts';
import { trainingColumnsOf, usedColumns } from '../data/encoding/schema.ts';
import { quote } from '../data/wording.ts';
import type { Registry } from '../learners/kit/learner.ts';
import { LEARNERS } from '../learners/registry.ts';
import { type EffectOptions, type Effects, effectSchema } from '../models/effects.ts';
import { explain } from '../models/explanation.ts';
import { type ExportFormat, FORMAT_NAMES, type WrittenExport } from '../models/exports/formats.ts';
import { type FailureOptions, type Failures, failureSchema } from '../models/failures.ts';
import { decidedHead } from '../models/head.ts';
import { type Origin, rowsIn, trainedOnWarning } from '../models/history.ts';
import { rememberedNote } from '../models/lot.ts';
import { type Model, rememberedRows } from '../models/model.ts';
import { encodeModel } from '../models/model-file.ts';
import { type Shift, shiftWarnings, ShiftWatch } from '../models/shifts.ts';
import { UncertainRows, uncertainSchema } from '../models/uncertain-rows.ts';
import type { Evaluation, Explanation, ModelReport } from '../models/views.ts';
import { effectsOnRows, evaluateRows, reportOnRows } from '../studies/evaluate-rows.ts';
import { Data } from './data.ts';
import type { Features } from '../data/encoding/feature-reader.ts';
import { LiveModel, type LiveRun } from './live-model.ts';
import { decidingOf, type DecisionOptions } from './model-options.ts';
import type { TrainOptions } from './train-options.ts';
import type { Example } from '../core/example.ts';
import { checkSequence, type Label, learnRow, learnSequence } from './learn.ts';
import { type Progress, train } from './train.ts';

/** What the library needs of the platform. */
export interface Host {
  version: string;
  writeFile(file: string, bytes: Uint8Array): Promise<void>;
  writeExport(model: Model, format: ExportFormat, file: string): Promise<WrittenExport>;
  writeReport(report: ModelReport, file: string): Promise<void>;
}

/** A model that a program can ask and teach, one example at a time. A call that throws has changed nothing. */
export class OnlineModel<Answer extends Label = string> {
  /** What the command line would have warned of when it was made and trained. */
  readonly warnings: string[];
  private readonly host: Host;
  private readonly live: LiveModel;

  /** @internal */
  constructor(
    host: Host,
    state: LiveRun | Model,
    { registry = LEARNERS, warnings = [] }: { registry?: Registry; warnings?: string[] } = {},
  ) {
    this.host = host;
    this.live = new LiveModel(state, registry);
    this.warnings = warnings;
  }

  get target(): Target {
    return targetIn(this.live.encoding);
  }

  get classes(): string[] {
    return [...this.live.encoding.classes];
  }

  /** The names of a table's columns that it uses. Empty where features go by number. */
  get columns(): string[] {
    return usedColumns(this.live.encoding).map(({ column }) => column.name);
  }

  /** The vectors that it stores. */
  get size(): number {
    return this.live.size;
  }

  /** The examples that it has learned. */
  get examples(): number {
    return this.live.examples;
  }

  /** The rows that a fitted model remembers, and that its file therefore holds. */
  get rememberedRows(): number {
    return rememberedRows(this.live.toModel());
  }

  /** Each stretch of its training, with what came of it. */
  get history(): Origin[] {
    return structuredClone(this.live.toModel().history.origins);
  }

  /** Of a model of sequences: what a class gains after another, as `transitions[before][own]`. Otherwise null. */
  get transitions(): Record<string, Record<string, number>> | null {
    const { transitions } = ruleOf(this.live.toModel().predictor.hypothesis);
    return transitions
      ? Object.fromEntries(this.classes.map((name, c) => [name, this.byClass(transitions[c])]))
      : null;
  }

  /** @internal */
  get trainingColumns(): TrainingColumns {
    return trainingColumnsOf(this.live.encoding);
  }

  /** The name of a class, or a number. */
  predict(features: Features): Answer {
    const [{ label }, { encoding }] = [this.live.predict(this.read(features)), this.live];
    return (isNumeric(encoding) ? label : encoding.classes[label]) as Answer;
  }

  /** A class for each row of one sequence. */
  predictSequence(rows: readonly Features[]): string[] {
    const { classes } = this.live.encoding;
    checkSequence(rows);
    return this.live.predictSequence(rows.map((row) => this.read(row))).map(({ label }) => classes[label]);
  }

  /** Where the number should lie, for the model's share of the rows. */
  interval(features: Features): [low: number, high: number] {
    const { interval } = this.live.predict(this.read(features));
    if (!interval) throw new InputError('This model predicts classes, which have no interval.');
    return [...interval];
  }

  /** A score for each class. Those of an SVM with more than two classes are votes. */
  scores(features: Features): Record<string, number> {
    return this.byClass(this.live.loaded().predictOne(this.read(features)).scores);
  }

  probabilities(features: Features): Record<string, number> {
    const { probabilities } = this.live.loaded().predictOne(this.read(features));
    this.expectClasses();
    if (!probabilities)
      throw new InputError('This model gives no probabilities. Create it with calibrate: true.');
    return this.byClass(probabilities);
  }

  /** Which columns drove the prediction, and the stored cases that are most like the example. */
  explain(features: Features): Explanation {
    return explain(this.live.toModel(), this.read(features), this.live.loaded());
  }

  /** One round of the progressive loop: it predicts, tells its metrics, and then learns. */
  learn(features: Features, label: Label): this {
    learnRow(this.live, features, label, this.host.version);
    return this;
  }

  /** One round on a whole sequence, with a label for each of its rows. */
  learnSequence(rows: readonly Features[], labels: readonly Label[]): this {
    learnSequence(this.live, rows, labels, this.host.version);
    return this;
  }

  addClass(label: Label): this {
    this.expectClasses();
    const { encoding } = this.live;
    if (this.live.readers.findClass(String(label)).position < 0)
      this.live.adopt({ ...encoding, classes: [...encoding.classes, String(label)] });
    return this;
  }

  /** The positions of that many of the rows: those whose labels would teach the most, and no two much alike. */
  uncertain(rows: Iterable<Features>, count: number): number[] {
    const choice = new UncertainRows<number>(this.live.toModel().predictor, checked(uncertainSchema, count));
    let position = 0;
    for (const features of rows) {
      const x = this.read(features);
      choice.add(position++, x, this.live.loaded().predictOne(x));
    }
    return choice.chosen();
  }

  /** Takes the model through the progressive loop on all the rows, or a fitted one through a lot. New classes, categories and words join it. */
  train(data: Data, options: TrainOptions = {}): Progress {
    const { figures, warnings } = train(this.live, data, options, this.host.version);
    this.warnings.push(...warnings);
    return { ...this.progress(), ...figures };
  }

  progress(): Progress {
    const { examples, mistakes, metrics, curve } = this.live.anyRun().progress(1);
    return { examples, mistakes: this.target === 'number' ? null : mistakes, metrics, curve };
  }

  /** Scores it on rows without learning them, and finds where it fails. */
  evaluate(data: Data, options: FailureOptions = {}): Evaluation & Failures & { warnings: string[] } {
    const { predictor } = this.live.toModel();
    const evaluation = finishSteps(evaluateRows(predictor, data.rows, checked(failureSchema, options)));
    return {
      ...evaluation,
      warnings: spellAll([...shiftWarnings(evaluation.shifts), ...evaluation.warnings]),
    };
  }

  /** The mean prediction over the rows, with a column set to each of its values. The strongest effect comes first. */
  effects(data: Data, options: EffectOptions = {}): Effects {
    return finishSteps(
      effectsOnRows(this.live.toModel().predictor, data.rows, checked(effectSchema, options)),
    );
  }

  /** Writes one HTML file: what it predicts, how well it does on these rows, its weak spots and its columns' effects. */
  async report(
    data: Data,
    file: string,
    { title = 'Model report', ...options }: FailureOptions & { title?: string } = {},
  ): Promise<void> {
    const model = this.live.toModel();
    // The parts of a split share their name, but not their rows.
    const origin = model.history.origins.find((own) => own.data === data.name && rowsIn(own) === data.length);
    const notes = origin ? [trainedOnWarning(origin, data.length, false)] : [];
    const about = {
      name: title,
      data: data.name,
      isHeldOut: false,
      notes,
      ...checked(failureSchema, options),
    };
    await this.host.writeReport(finishSteps(reportOnRows(model, data.rows, about)), file);
  }

  /** The columns in which the rows have clearly moved since training, the worst first. */
  shifts(rows: Iterable<Features>): Shift[] {
    const { predictor } = this.live.toModel();
    const watch = new ShiftWatch(predictor.encoding);
    if (predictor.encoding.summaries) for (const features of rows) watch.add(this.live.valuesOf(features));
    return watch.shifts(predictor);
  }

  /** Sets the positive class, and the cost or threshold by which a calibrated model names it. For a number, the intervals' share. */
  decide(options: DecisionOptions): this {
    const { encoding, head } = this.live.toModel().predictor;
    this.live.setHead(decidedHead(head, decidingOf(options), encoding, [0, 0]));
    return this;
  }

  /** The model file. */
  toBytes(): Promise<Uint8Array> {
    const model = this.live.toModel();
    const note = rememberedNote(rememberedRows(model));
    if (rememberedRows(model) > 0 && !this.warnings.includes(note)) this.warnings.push(note);
    return encodeModel(model);
  }

  /** If it fails, an earlier file of that name stays as it was. */
  async save(file: string): Promise<void> {
    await this.host.writeFile(file, await this.toBytes());
  }

  /** Writes it as source code, for another tool, or without its training state. */
  async export(format: ExportFormat, file: string): Promise<WrittenExport> {
    if (!FORMAT_NAMES.includes(format))
      throw new InputError(
        `There is no format ${quote(format)}. The formats are ${FORMAT_NAMES.join(', ')}.`,
        'format',
      );
    return this.host.writeExport(this.live.toModel(), format, file);
  }

  private read(features: Features): Example {
    return this.live.readers.read(features);
  }

  private expectClasses(): void {
    if (this.target === 'number') throw new InputError('This model predicts a number, so it has no classes.');
  }

  private byClass(values: Float64Array): Record<string, number> {
    this.expectClasses();
    return Object.fromEntries(this.live.encoding.classes.map((name, c) => [name, values.at(c) ?? 0]));
  }
}
