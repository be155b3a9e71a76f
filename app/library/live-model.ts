import type { Example } from '../core/example.ts';
import { finishSteps } from '../core/steps.ts';
import type { Encoding } from '../data/encoding/schema.ts';
import type { Registry } from '../learners/kit/learner.ts';
import { Classifier, decide } from '../models/classifier.ts';
import type { Decision } from '../models/decision.ts';
import { sizeOf } from '../models/embeddings/registry.ts';
import type { Model } from '../models/model.ts';
import type { Origin } from '../models/views.ts';
import { ProgressiveRun } from '../studies/progressive.ts';
import { contextOf, type TrainOptions } from './train-options.ts';

/** A model as it was stored, or the run that trains it. The run starts on demand, since predicting needs no learner. */
export class LiveModel {
  readonly origins: Origin[];
  /** Set it whenever the run has learned, so that the classifier is brought up to date. */
  isStale = true;
  private readonly registry: Registry;
  private state: ProgressiveRun | Model;
  private loaded: Classifier | undefined;

  constructor(state: ProgressiveRun | Model, registry: Registry) {
    this.state = state;
    this.registry = registry;
    this.origins = state instanceof ProgressiveRun ? [] : [...state.origins];
  }

  get encoding(): Encoding {
    return this.state.encoding;
  }

  get examples(): number {
    return this.state.examples;
  }

  get size(): number {
    const state = this.finished();
    return state instanceof ProgressiveRun ? state.trainer.size : sizeOf(state.hypothesis);
  }

  run(): ProgressiveRun {
    if (this.state instanceof ProgressiveRun) return this.state;
    return (this.state = ProgressiveRun.resume(this.state, contextOf(this.registry)));
  }

  /** Goes on under other settings of the stream. Labels that are no longer late arrive now. */
  restart(options?: TrainOptions): void {
    const run = ProgressiveRun.resume(this.run().toModel([]), contextOf(this.registry, options));
    finishSteps(run.learn([]));
    this.state = run;
  }

  setDecision(decision: Decision | null): void {
    if (this.state instanceof ProgressiveRun) this.state.adopt(this.encoding, { decision });
    else this.state = { ...this.state, decision };
    this.isStale = true;
  }

  /** Between rounds an online learner can answer itself, which spares loading its hypothesis afresh. */
  labelOf(x: Example): number {
    const run = this.isStale && this.state instanceof ProgressiveRun ? this.state : undefined;
    const scored = run?.trainer.peek?.(x);
    return (run && scored ? decide(scored, run.links()) : this.classifier().predictOne(x)).label;
  }

  classifier(): Classifier {
    if (this.loaded && !this.isStale) return this.loaded;
    const state = this.finished();
    const chain = state instanceof ProgressiveRun ? state.chain() : state;
    this.loaded?.reload(chain);
    this.isStale = false;
    return (this.loaded ??= new Classifier(chain));
  }

  toModel(): Model {
    const state = this.finished();
    return state instanceof ProgressiveRun ? state.toModel(this.origins) : state;
  }

  private finished(): ProgressiveRun | Model {
    if (this.state instanceof ProgressiveRun) finishSteps(this.state.finish());
    return this.state;
  }
}
