// Progressive validation with a sequence for a round: all its rows are predicted and counted before any is learned.
import { InputError } from '../../core/errors.ts';
import type { LabelledExample } from '../../core/example.ts';
import { Random, STREAMS } from '../../core/random.ts';
import { readField } from '../../core/state.ts';
import type { Encoding } from '../../data/encoding/schema.ts';
import { Engine } from '../../engine/engine.ts';
import { completeChoice, definitionOf } from '../../learners/choice.ts';
import { Counters } from '../../learners/kit/parts.ts';
import { SEQUENCE_LEARNERS } from '../../learners/sequences/registry.ts';
import { StructuredLearner, type StructuredValues } from '../../learners/sequences/structured.ts';
import { copyCurve, type Curve, emptyCurve, extendCurve, nextMark } from '../../metrics/curve.ts';
import { isOnline, type Scores } from '../../metrics/metric.ts';
import { Scoreboard } from '../../metrics/scoreboard.ts';
import { SEQUENCE_METRICS, sequenceError } from '../../metrics/sequences.ts';
import { Mistakes } from '../../metrics/tallies/mistakes.ts';
import { type Head, taskOf } from '../../models/head.ts';
import type { Model } from '../../models/model.ts';
import type { Predictor } from '../../models/predictor.ts';
import type { RunProgress } from '../experiment.ts';
import { checkMemory } from '../memory-limit.ts';
import { Origins } from '../origins.ts';
import type { RunSettings } from '../trainers/trainer.ts';
import { checkSequenceClasses } from './settings.ts';

const METRICS = SEQUENCE_METRICS.filter(isOnline);
const NO_SCORES = new Float64Array(0);

/** Between any two sequences it can be reported on, saved or dropped. Its examples and mistakes count rows. */
export class SequenceRun {
  readonly trainer: StructuredLearner;
  readonly origins = new Origins();
  examples = 0;
  encoding: Encoding;
  private head: Head;
  readonly settings: RunSettings;
  private readonly memoryLimit: number;
  private readonly counts = new Counters({ sequences: 0, wrong: 0 });
  private scoreboard: Scoreboard;
  private curve: Curve = emptyCurve();
  private trainSeconds = 0;

  constructor(
    { learner, kernel, seed, head }: RunSettings & { head: Head },
    encoding: Encoding,
    memoryLimit = Infinity,
  ) {
    checkSequenceClasses(encoding);
    const classes = encoding.classes.length;
    this.settings = { learner: completeChoice(learner, SEQUENCE_LEARNERS), kernel, seed };
    this.encoding = encoding;
    this.head = head;
    this.memoryLimit = memoryLimit;
    const setup = { engine: new Engine(), kernel, classes, random: new Random(seed, STREAMS.learner) };
    this.trainer = new StructuredLearner(this.settings.learner.parameters as StructuredValues, setup);
    this.scoreboard = new Scoreboard(taskOf(head, classes), METRICS);
  }

  static resume({ predictor, training, history }: Model, memoryLimit?: number): SequenceRun {
    if (!training) throw new InputError('This model only predicts: its file has no training state.');
    const run = new SequenceRun({ ...history, ...predictor }, predictor.encoding, memoryLimit);
    run.trainer.load(readField(training.state, 'learner'), predictor.hypothesis);
    run.counts.load(readField(training.state, 'counts'));
    run.scoreboard = Scoreboard.load(run.scoreboard.task, training.tallies, METRICS);
    run.origins.load(history.origins);
    run.examples = history.examples;
    run.curve = copyCurve(history.curve);
    run.trainSeconds = history.trainSeconds;
    return run;
  }

  /** Takes the same encoding with, perhaps, more classes and features. */
  adopt(encoding: Encoding, wished = this.head): this {
    checkSequenceClasses(encoding);
    const classes = encoding.classes.length;
    this.trainer.widen(classes);
    this.encoding = encoding;
    this.head = classes > 2 ? { ...wished, decision: null } : wished;
    this.scoreboard.task = taskOf(this.head, classes);
    return this;
  }

  learn(sequence: readonly LabelledExample[]): void {
    const began = performance.now();
    const predicted = this.trainer.learn(this.origins.mark(sequence));
    this.trainSeconds += (performance.now() - began) / 1000;
    this.counts.values.sequences++;
    if (sequence.some(({ label }, t) => label !== predicted[t])) this.counts.values.wrong++;
    sequence.forEach(({ label }, t) => {
      this.scoreboard.add(label, {
        label: predicted[t],
        isTie: false,
        scores: NO_SCORES,
        decisionValues: NO_SCORES,
      });
      if (nextMark(this.examples) === ++this.examples) this.endCurve(this.curve);
    });
    checkMemory(
      this.trainer.status(),
      this.memoryLimit,
      definitionOf(this.settings.learner, SEQUENCE_LEARNERS),
    );
  }

  progress(fraction: number): RunProgress {
    const { examples, mistakes, trainSeconds } = this;
    return {
      ...{ examples, mistakes, trainSeconds, fraction, ...this.trainer.status() },
      metrics: this.scores(),
      curve: this.endCurve(copyCurve(this.curve)),
      warnings: [],
    };
  }

  predictor(): Predictor {
    const { encoding, settings, head } = this;
    return { encoding, kernel: settings.kernel, hypothesis: this.trainer.hypothesis(), head };
  }

  toModel(): Model {
    const { learner, seed } = this.settings;
    const { examples, mistakes, bytes, trainSeconds, curve } = this.progress(1);
    const origins = this.origins.after(examples);
    return {
      predictor: this.predictor(),
      training: {
        state: { learner: this.trainer.save(), counts: this.counts.save() },
        tallies: this.scoreboard.save(),
      },
      history: { learner, seed, origins, examples, mistakes, bytes, trainSeconds, curve },
    };
  }

  private get mistakes(): number {
    return this.scoreboard.tally(Mistakes)?.count ?? 0;
  }

  private scores(): Scores {
    const { sequences, wrong } = this.counts.values;
    return { ...this.scoreboard.scores(), [sequenceError.name]: sequences ? wrong / sequences : null };
  }

  private endCurve(curve: Curve): Curve {
    const { examples, mistakes } = this;
    return examples
      ? extendCurve(curve, { examples, mistakes, ...this.trainer.status(), metrics: this.scores() })
      : curve;
  }
}
