// A fitted model's linear term while it goes on learning.
import { type Example, fromEntries, scaledBy, valuesByIndex } from '../../core/example.ts';
import { readExamples, saveExamples, type State } from '../../core/state.ts';
import type { Engine } from '../../engine/engine.ts';
import { LINEAR_KERNEL } from '../../engine/learned-space.ts';
import { SupportSet } from '../../engine/support-set.ts';
import { Vector } from '../../engine/vector.ts';
import type { LabelledRound } from '../kit/learner.ts';

/** That of the baselines' penalty. */
const PRIOR_CURVATURE = 1;
/** A class whose probability is nearer than this to the truth keeps its weights. */
const LEAST_ERROR = 0.01;
/** No further feature joins after this many, which keeps the memory bounded. */
const MOST_FEATURES = 2 ** 17;

/** What each output should gain, and the loss's curvature. Two classes have one output, half the log odds. */
function lessonOf({ scores, label, error }: LabelledRound) {
  if (error !== null) return { errors: [label - scores[0]], curvature: 1 };
  const logOdds = scores.length === 1 ? [-scores[0], scores[0]] : [...scores];
  const top = Math.max(...logOdds);
  const total = logOdds.reduce((sum, own) => sum + Math.exp(own - top), 0);
  const errors = logOdds
    .map((own, c) => Number(c === label) - Math.exp(own - top) / total)
    .map((own) => (Math.abs(own) < LEAST_ERROR ? 0 : own));
  return { errors: scores.length === 1 ? [errors[1] / 2] : errors, curvature: (total - 1) / total ** 2 };
}

export class LinearScores {
  /** What the term adds to each output of the latest row. */
  readonly offsets: Vector;
  private readonly weights: SupportSet;
  /** The diagonal of the Hessian, which all the outputs share. */
  private curvatures = new Map<number, number>();

  constructor(engine: Engine) {
    this.weights = new SupportSet(engine, LINEAR_KERNEL);
    this.offsets = new Vector(engine);
  }

  /** One for each output, or none. */
  get vectors(): readonly Example[] {
    return this.weights.vectors;
  }

  get bytes(): number {
    return this.weights.size && this.weights.bytes + 12 * this.curvatures.size;
  }

  add(u: Example): void {
    this.weights.add(u);
  }

  evaluate(x: Example): void {
    if (this.weights.size) this.weights.row(x, this.offsets);
  }

  /** The one output f of two classes becomes −f and f. */
  widen(classes: number): void {
    const { weights } = this;
    if (weights.size === 1) weights.put(0, scaledBy(weights.vectors[weights.add(weights.vectors[0])], -1));
    while (weights.size && weights.size < classes) weights.add(fromEntries([]));
  }

  /** Counts a row that has been learned, as that many rows. */
  weigh(x: Example, round: LabelledRound, rows: number): void {
    this.addCurvature(x, rows * lessonOf(round).curvature);
  }

  private addCurvature(x: Example, curvature: number): void {
    const { curvatures } = this;
    x.indices.forEach((feature, at) => {
      const known = curvatures.get(feature);
      if (known !== undefined || curvatures.size < MOST_FEATURES)
        curvatures.set(feature, (known ?? PRIOR_CURVATURE) + curvature * x.values[at] ** 2);
    });
  }

  /** A Newton step on the diagonal, shortened so that a row of many features cannot overshoot. */
  learn(x: Example, round: LabelledRound): void {
    const { errors, curvature } = lessonOf(round);
    this.addCurvature(x, curvature);
    const direction = x.values.map((value, at) => value / (this.curvatures.get(x.indices[at]) ?? Infinity));
    const reach = 1 + curvature * direction.reduce((sum, own, at) => sum + own * x.values[at], 0);
    errors.forEach((error, output) => {
      if (!error) return;
      const moved = valuesByIndex(this.vectors[output]);
      x.indices.forEach((feature, at) => {
        if (direction[at]) moved.set(feature, (moved.get(feature) ?? 0) + (error * direction[at]) / reach);
      });
      this.weights.put(output, fromEntries(moved));
    });
  }

  /** The predictor holds the weights. */
  save(): State {
    return saveExamples([fromEntries(this.curvatures)]);
  }

  load(state: State): void {
    this.curvatures = valuesByIndex(readExamples(state).at(0) ?? fromEntries([]));
  }
}
