import { checked, InputError } from '../core/errors.ts';
import { ruleOf } from '../core/hypothesis.ts';
import { spellAll } from '../core/message.ts';
import { finishSteps } from '../core/steps.ts';
import { isNumeric, type Target, targetIn } from '../core/target.ts';
import type { Value } from '../data/columns/cell.ts';
import { isText } from '../data/columns/text.ts';
import type { TrainingColumns } from '../data/dataset.ts';
import { growEncoding, growthNotes } from '../data/encoding.ts';
import { withWordsOf } from '../data/encoding/grow.ts';
import { classFinder } from '../data/encoding/match-classes.ts';
import { type Encoding, isTable, trainingColumnsOf, usedColumns } from '../data/encoding/schema.ts';
import { MAX_SEQUENCE_ROWS } from '../data/limits.ts';
import { LARGEST_LABEL } from '../data/measurements.ts';
import { filteredChunks } from '../data/order.ts';
import { counted, quote, quoteSome } from '../data/wording.ts';
import { checkFeatures } from '../engine/kernel.ts';
import type { Registry } from '../learners/kit/learner.ts';
import { LEARNERS } from '../learners/registry.ts';
import type { Curve } from '../metrics/curve.ts';
import type { Scores } from '../metrics/metric.ts';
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
import { goOn, takesLots } from '../studies/lots/going-on.ts';
import { type BeforeAndAfter, harmWarnings, type LotReport } from '../studies/lots/report.ts';
import { ProgressiveRun } from '../studies/progressive.ts';
import type { Regret } from '../studies/experiment.ts';
import { checkHistograms } from '../studies/histograms.ts';
import { checkRegret, NO_REGRET, regretAlong, solveOnRows } from '../studies/regret.ts';
import { heldOutBatches } from '../studies/rows.ts';
import { sequenceStream } from '../studies/sequences/stream.ts';
import { streamOf } from '../studies/stream.ts';
import { TestCurve } from '../studies/test-curve.ts';
import { Data } from './data.ts';
import {
  featureReader,
  type Features,
  valueReader,
  widthOfFeatures,
} from '../data/encoding/feature-reader.ts';
import { LiveModel, type LiveRun } from './live-model.ts';
import { decidingOf, type DecisionOptions } from './model-options.ts';
import { contextOf, isPlain, passesOf, settingsOf, type TrainOptions } from './train-options.ts';

/** The origin of examples that are taught one at a time. */
const PROGRAM = 'a program';

/** What the library needs of the platform. */
export interface Host {
  version: string;
  writeFile(file: string, bytes: Uint8Array): Promise<void>;
  writeExport(model: Model, format: ExportFormat, file: string): Promise<WrittenExport>;
  writeReport(report: ModelReport, file: string): Promise<void>;
}

export type Label = string | number;

function checkedNumber(label: Label): number {
  if (typeof label === 'number' && Math.abs(label) <= LARGEST_LABEL) return label;
  throw new InputError(
    `The label must be a finite number up to ${LARGEST_LABEL}, not ${typeof label === 'string' ? `the text ${quote(label)}` : label}.`,
  );
}

/** How the model has done so far on examples that it predicted before it learned them. */
export interface Progress {
  examples: number;
  /** Null for a batch learner, and for a number. */
  mistakes: number | null;
  metrics: Scores;
  curve: Curve;
  /** From `train` with `regret`, whose curve then has `regret` and any `mistakeBound`. */
  regret?: Regret;
  /** From `train` on a fitted model: what came of the lot, with both models' scores on rows that neither had learned. */
  lot?: { outcome: LotReport['outcome'] } & Partial<BeforeAndAfter>;
}

/** A model that a program can ask and teach, one example at a time. A call that throws has changed nothing. */
export class OnlineModel<Answer extends Label = string> {
  /** What the command line would have warned of when it was made and trained. */
  readonly warnings: string[];
  private readonly host: Host;
  private readonly live: LiveModel;
  private read: ReturnType<typeof featureReader>;
  private readValues: ReturnType<typeof valueReader> | undefined;
  private findClass: ReturnType<typeof classFinder>;

  /** @internal */
  constructor(
    host: Host,
    state: LiveRun | Model,
    { registry = LEARNERS, warnings = [] }: { registry?: Registry; warnings?: string[] } = {},
  ) {
    this.host = host;
    this.live = new LiveModel(state, registry);
    this.warnings = warnings;
    this.read = featureReader(this.live.encoding);
    this.findClass = classFinder(this.live.encoding);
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
    return this.live.predictSequence(this.readSequence(rows)).map(({ label }) => classes[label]);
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
    const { encoding, examples } = this.live;
    const own = isNumeric(encoding) ? checkedNumber(label) : this.classOf(label);
    this.learnWords(this.live.run(), [features]);
    const x = { ...this.read(features, examples + 1), label: own };
    checkFeatures(this.live.kernel, x);
    finishSteps(this.taughtByProgram(this.live.run()).learn([x]));
    this.noteLearned(features);
    return this;
  }

  /** One round on a whole sequence, with a label for each of its rows. */
  learnSequence(rows: readonly Features[], labels: readonly Label[]): this {
    const run = this.live.sequenceRun();
    if (!rows.length || rows.length !== labels.length)
      throw new InputError(
        `A sequence needs a row or more, and a label for each. This one has ${counted(rows.length, 'row')} and ${counted(labels.length, 'label')}.`,
      );
    const classes = labels.map((label) => this.classOf(label));
    this.checkSequence(rows);
    this.learnWords(run, rows);
    const sequence = this.readSequence(rows, run.examples + 1).map((x, t) => ({ ...x, label: classes[t] }));
    this.live.summarise();
    this.taughtByProgram(run).learn(sequence);
    for (const features of rows) this.noteLearned(features);
    return this;
  }

  addClass(label: Label): this {
    this.expectClasses();
    const { encoding } = this.live;
    if (this.findClass(String(label)).position < 0)
      this.adopt({ ...encoding, classes: [...encoding.classes, String(label)] });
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
    const { rows } = data;
    const [settings, passes] = [settingsOf(options), passesOf(options, this.live.encoding)];
    this.live.summarise();
    const { encoding, examples } = this.live;
    // Data that does not fit is refused here, before anything changes.
    const [{ description }, chunks] = [rows.data, filteredChunks(rows.data, rows.include)];
    const vectors = () => this.live.anyRun().trainer.hypothesis().vectors;
    const grown = growEncoding(encoding, description, chunks, vectors, options);
    if (this.live.kernel.type === 'chi2') checkHistograms(rows, grown, 'training');
    const withRegret = options.regret ? this.regretOn(data, grown, settings) : undefined;
    if (encoding.sequence) {
      this.adopt(grown);
      this.warnings.push(...growthNotes(encoding, grown));
      const run = this.live.sequenceRun();
      run.origins.begin(data.name, this.host.version, examples, passes);
      for (const sequence of sequenceStream(rows, grown, { ...settings, passes })) run.learn(sequence);
      return this.progress();
    }
    if (this.live.mayBeFitted && !options.onRound && takesLots(this.live.toModel(), settings))
      return this.trainOnLot(data, grown, options);
    const batches = streamOf(rows, grown, settings);
    const { test } = options;
    if (!isPlain(options)) this.live.restart(options);
    this.adopt(grown);
    const run = this.live.run();
    run.splitter = rows.splitter;
    const length = examples + data.length;
    const learner = test ? new TestCurve(run, length, () => heldOutBatches(test.rows, grown)) : run;
    this.warnings.push(...growthNotes(encoding, grown));
    run.origins.begin(data.name, this.host.version, examples);
    try {
      for (const batch of batches) finishSteps(learner.learn(batch));
    } finally {
      this.live.isStale = true;
      if (!isPlain(options)) this.live.restart();
    }
    // An online learner answers `predict` itself, so it takes its finishing step now. A solver can wait.
    if (run.trainer.peek) finishSteps(this.live.run().finish());
    if (!withRegret) return this.progress();
    const { curve, regret, warnings } = withRegret({ ...this.live.run().progress(1), warnings: [] });
    this.warnings.push(...spellAll(warnings));
    return { ...this.progress(), curve, regret };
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
    if (predictor.encoding.summaries) for (const features of rows) watch.add(this.valuesOf(features));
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

  private regretOn({ rows, length }: Data, encoding: Encoding, settings: ReturnType<typeof settingsOf>) {
    const {
      predictor: { kernel, head },
      history: { learner, examples, mistakes },
    } = this.live.toModel();
    checkRegret({ encoding, kernel, rows: length, goesOn: examples > 0 });
    if (mistakes === null) throw new InputError(NO_REGRET, 'regret');
    const solution = finishSteps(solveOnRows(rows, encoding, kernel));
    return regretAlong(solution, streamOf(rows, encoding, settings), {
      ...settings,
      learner,
      head,
      registry: this.live.registry,
    });
  }

  private trainOnLot({ name, rows }: Data, encoding: Encoding, options: TrainOptions): Progress {
    const [earlier, context] = [this.live.toModel(), contextOf(LEARNERS)];
    const run = ProgressiveRun.resume(earlier, context);
    run.adopt(encoding);
    run.origins.begin(name, this.host.version, run.examples);
    const split = { training: rows, test: options.test?.rows ?? null };
    const { model, outcome, scores, warnings } = finishSteps(
      goOn(run.toModel(), earlier.predictor, split, settingsOf(options), context),
    );
    this.live.become(model);
    this.adopt(encoding);
    const notes = [...growthNotes(earlier.predictor.encoding, encoding), ...run.progress(0).warnings];
    this.warnings.push(...spellAll([...notes, ...warnings, ...(options.test ? harmWarnings(scores) : [])]));
    return { ...this.progress(), lot: { outcome, ...scores } };
  }

  private valuesOf(features: Features): Value[] {
    return (this.readValues ??= valueReader(this.live.encoding))(features);
  }

  private checkSequence(rows: readonly Features[]): void {
    if (!Array.isArray(rows as unknown)) throw new InputError('Give a sequence as an array of rows.');
    if (rows.length > MAX_SEQUENCE_ROWS)
      throw new InputError(
        `A sequence can have up to ${counted(MAX_SEQUENCE_ROWS, 'row')}, and this one has ${counted(rows.length, 'row')}.`,
      );
  }

  private readSequence(rows: readonly Features[], firstLine?: number) {
    this.checkSequence(rows);
    return rows.map((features, t) => this.read(features, firstLine && firstLine + t));
  }

  /** A model that a program saves and loads again goes on with the same stretch. */
  private taughtByProgram<Run extends LiveRun>(run: Run): Run {
    if (run.origins.data === PROGRAM) return run;
    const last = run.origins.after(run.examples).at(-1);
    run.origins.begin(
      PROGRAM,
      this.host.version,
      run.examples - (last?.data === PROGRAM ? last.examples : 0),
    );
    return run;
  }

  /** The new words of rows that are about to be learned join the model. */
  private learnWords(run: LiveRun, rows: readonly Features[]): void {
    if (!run.encoding.columns.some(isText)) return;
    const grown = withWordsOf(
      run.encoding,
      rows.map((features) => this.valuesOf(features).slice()),
    );
    if (grown.features > run.encoding.features) this.adopt(grown);
    else run.encoding = grown;
  }

  private noteLearned(features: Features): void {
    const { encoding } = this.live;
    if (encoding.summaries) this.live.noteLearned(this.valuesOf(features));
    const width = isTable(encoding) ? 0 : widthOfFeatures(features);
    if (width > encoding.features) this.adopt({ ...encoding, features: width });
    this.live.isStale = true;
  }

  private adopt(encoding: Encoding): void {
    this.live.anyRun().adopt(encoding);
    this.readValues = undefined;
    this.read = featureReader(encoding);
    this.findClass = classFinder(encoding);
    this.live.isStale = true;
  }

  private expectClasses(): void {
    if (this.target === 'number') throw new InputError('This model predicts a number, so it has no classes.');
  }

  private classOf(label: Label): number {
    const { position } = this.findClass(String(label));
    if (position >= 0) return position;
    throw new InputError(
      `The model has no class ${quote(String(label))}. Its classes are ${quoteSome(this.live.encoding.classes)}; addClass adds one.`,
    );
  }

  private byClass(values: Float64Array): Record<string, number> {
    this.expectClasses();
    return Object.fromEntries(this.live.encoding.classes.map((name, c) => [name, values.at(c) ?? 0]));
  }
}
