import { InputError } from '../core/errors.ts';
import type { Example } from '../core/example.ts';
import type { Prediction } from '../core/prediction.ts';
import { finishSteps } from '../core/steps.ts';
import type { Value } from '../data/columns/cell.ts';
import {
  featureReader,
  type Features,
  valueReader,
  widthOfFeatures,
} from '../data/encoding/feature-reader.ts';
import { classFinder } from '../data/encoding/match-classes.ts';
import { type Encoding, isTable } from '../data/encoding/schema.ts';
import { withValues } from '../data/encoding/summary.ts';
import type { Kernel } from '../engine/kernel.ts';
import type { Registry } from '../learners/kit/learner.ts';
import { sizeOf } from '../models/embeddings/registry.ts';
import type { Head } from '../models/head.ts';
import { amended, type Model } from '../models/model.ts';
import { LoadedPredictor } from '../models/predictor.ts';
import { notForSequences, refuseSequences } from '../models/rows-alone.ts';
import { SequenceScorer } from '../models/sequences.ts';
import { ProgressiveRun } from '../studies/progressive.ts';
import { SequenceRun } from '../studies/sequences/run.ts';
import { contextOf, type TrainOptions } from './train-options.ts';

const MOST_UNSUMMARISED = 256;

export type LiveRun = ProgressiveRun | SequenceRun;
const isRun = (state: LiveRun | Model): state is LiveRun => 'trainer' in state;

const readersOf = (encoding: Encoding) => ({
  read: featureReader(encoding),
  findClass: classFinder(encoding),
});

const withoutSequences = () =>
  new InputError(
    'This model labels each row alone. For sequences, create it with data that was read with sequence, or with sequences: true.',
  );

/** A model as it was stored, or the run that trains it. The run starts on demand, since predicting needs no learner. */
export class LiveModel {
  /** Set it whenever the run has learned, so that the loaded predictor is brought up to date. */
  isStale = true;
  readonly registry: Registry;
  /** From a program's features and labels to the model's own. */
  readers: ReturnType<typeof readersOf>;
  private readValues: ReturnType<typeof valueReader> | undefined;
  private state: LiveRun | Model;
  private sequenceScorer: SequenceScorer | undefined;
  private predictor: LoadedPredictor | undefined;
  /** Rows that were learned one at a time, and have yet to join the columns' summaries. */
  private readonly unsummarised: Value[][] = [];

  constructor(state: LiveRun | Model, registry: Registry) {
    this.state = state;
    this.registry = registry;
    this.readers = readersOf(this.encoding);
  }

  get encoding(): Encoding {
    return (isRun(this.state) ? this.state : this.state.predictor).encoding;
  }

  get kernel(): Kernel {
    return (isRun(this.state) ? this.state.settings : this.state.predictor).kernel;
  }

  get examples(): number {
    return (isRun(this.state) ? this.state : this.state.history).examples;
  }

  get size(): number {
    const state = this.finished();
    return isRun(state) ? state.trainer.status().size : sizeOf(state.predictor.hypothesis);
  }

  anyRun(): LiveRun {
    if (isRun(this.state)) return this.state;
    return (this.state = this.encoding.sequence
      ? SequenceRun.resume(this.state)
      : ProgressiveRun.resume(this.state, contextOf(this.registry)));
  }

  run(): ProgressiveRun {
    const run = this.anyRun();
    if (run instanceof SequenceRun) throw notForSequences('learn a row alone, so use learnSequence');
    return run;
  }

  sequenceRun(): SequenceRun {
    const run = this.encoding.sequence && this.anyRun();
    if (run instanceof SequenceRun) return run;
    throw withoutSequences();
  }

  predictSequence(sequence: readonly Example[]): Prediction[] {
    if (!this.encoding.sequence) throw withoutSequences();
    if (this.isStale || !this.sequenceScorer) {
      const { kernel, hypothesis } = isRun(this.state) ? this.state.predictor() : this.state.predictor;
      this.sequenceScorer = this.sequenceScorer?.reload(hypothesis) ?? new SequenceScorer(kernel, hypothesis);
      this.isStale = false;
    }
    return this.sequenceScorer.predict(sequence);
  }

  /** Goes on under other settings of the stream. Labels that are no longer late arrive now. */
  restart(options?: TrainOptions): void {
    const run = ProgressiveRun.resume(this.run().toModel(), contextOf(this.registry, options));
    finishSteps(run.learn([]));
    this.state = run;
  }

  become(model: Model): void {
    this.state = model;
    this.predictor = undefined;
    this.isStale = true;
  }

  /** Takes the same encoding with more classes or features. */
  adopt(encoding: Encoding): void {
    this.anyRun().adopt(encoding);
    this.readers = readersOf(encoding);
    this.readValues = undefined;
    this.isStale = true;
  }

  valuesOf(features: Features): Value[] {
    return (this.readValues ??= valueReader(this.encoding))(features);
  }

  noteLearned(features: Features): void {
    const { encoding, unsummarised } = this;
    if (encoding.summaries && unsummarised.push(this.valuesOf(features).slice()) >= MOST_UNSUMMARISED)
      this.summarise();
    const width = isTable(encoding) ? 0 : widthOfFeatures(features);
    if (width > encoding.features) this.adopt({ ...this.encoding, features: width });
    this.isStale = true;
  }

  /** Brings the summaries up to date with the rows that have been learned, and with no others. */
  summarise(): void {
    const { encoding, unsummarised } = this;
    // A new model starts with the summaries of the data that it was created with, which it may yet be taught.
    const isFirst = this.examples === unsummarised.length;
    if (!encoding.summaries || !(isFirst || unsummarised.length > 0)) return;
    const earlier = isFirst ? { ...encoding, summaries: [] } : encoding;
    this.anyRun().encoding = withValues(earlier, unsummarised.splice(0));
  }

  setHead(head: Head): void {
    if (isRun(this.state)) this.state.adopt(this.encoding, head);
    else this.state = amended(this.state, { predictor: { head } });
    this.isStale = true;
  }

  /** Between rounds an online learner can answer itself, which spares loading its hypothesis afresh. */
  predict(x: Example): Prediction {
    const run = this.isStale && this.state instanceof ProgressiveRun ? this.state : undefined;
    const scored = run?.trainer.peek?.(x);
    if (run && scored) return run.head.peek(scored, x);
    return this.loaded().predictOne(x);
  }

  loaded(): LoadedPredictor {
    refuseSequences(this.encoding, 'answer for a row alone, so use predictSequence');
    if (this.predictor && !this.isStale) return this.predictor;
    const state = this.finished();
    const predictor = isRun(state) ? state.predictor() : state.predictor;
    this.predictor?.reload(predictor);
    this.isStale = false;
    return (this.predictor ??= new LoadedPredictor(predictor));
  }

  toModel(): Model {
    if (this.unsummarised.length > 0) this.summarise();
    const state = this.finished();
    return isRun(state) ? state.toModel() : state;
  }

  private finished(): LiveRun | Model {
    if (this.state instanceof ProgressiveRun) finishSteps(this.state.finish());
    return this.state;
  }
}
