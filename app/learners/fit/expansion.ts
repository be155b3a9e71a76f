import { detach, type Example, fromEntries, onlyFeatures } from '../../core/example.ts';
import type { Hypothesis } from '../../core/hypothesis.ts';
import { readField, readIntegers, type State } from '../../core/state.ts';
import {
  type Fitted,
  fittedHypothesis,
  LearnedSpace,
  readEmbedding,
  UNIT_GAUSSIAN,
} from '../../engine/learned-space.ts';
import { AffineExpansion } from '../kit/affine.ts';
import type { LabelledRound, Round, Setup } from '../kit/learner.ts';
import { MOST_SEPARATE_AXES } from './axes.ts';
import { LinearScores } from './linear-scores.ts';

/** A feature that appears after the fit counts this far from 0 to 1, and no further. */
const NEW_AXIS_HEIGHT = 0.5;

/** An expansion in a learned space. Its support set holds points of that space, and each has a row that stands for it. */
export class FittedExpansion extends AffineExpansion {
  private space = new LearnedSpace([]);
  /** The features that the fit saw, including those that it found no use for. */
  private judged = new Set<number>();
  private readonly cases = new WeakMap<Example, Example>();
  private latest: Example | undefined;
  private readonly linear: LinearScores;

  constructor(setup: Setup) {
    super({ ...setup, kernel: UNIT_GAUSSIAN });
    this.linear = new LinearScores(setup.engine);
  }

  get hasLinearTerm(): boolean {
    return this.linear.vectors.length > 0;
  }

  get hasAxes(): boolean {
    return this.space.axes.length > 0;
  }

  override get bytes(): number {
    return super.bytes + this.space.bytes + this.linear.bytes;
  }

  /** To be called once, before anything is stored. */
  enter({ space, linear = [] }: Fitted, judged: Iterable<number>): void {
    this.space = space;
    this.judged = new Set(judged);
    for (const u of linear) this.linear.add(u);
  }

  /** The coming rows are not the points that the support set will be asked about. */
  override lookAhead(): void {}

  /** The round's example is the row's point in the space. */
  override evaluate(x: Example): Round {
    return this.evaluateAs(this.space.map(x), x);
  }

  /** If the point is stored next, it is shown as that row. */
  evaluateAs(point: Example, row: Example): Round {
    this.latest = row;
    this.linear.evaluate(row);
    return super.evaluate(point);
  }

  override rescore(x: Example): Float64Array {
    const [scores, { offsets }] = [super.rescore(x), this.linear];
    for (let c = 0; c < offsets.length; c++) scores[c] += offsets.data[c];
    return scores;
  }

  override widen(classes: number): void {
    this.linear.widen(classes);
    super.widen(classes);
  }

  /** Tells the linear term of the latest row, which stands for that many rows of the fit. */
  weighLinearly(round: LabelledRound, rows: number): void {
    this.linear.weigh(this.withoutAxes(), round, rows);
  }

  /** The linear term learns the latest row, and the round is evaluated again. */
  learnLinearly(round: LabelledRound): Round {
    this.linear.learn(this.withoutAxes(), round);
    return this.evaluateAs(round.x, this.latest ?? round.x);
  }

  private withoutAxes(): Example {
    return onlyFeatures(this.latest ?? fromEntries([]), (feature) => !this.space.has(feature));
  }

  /** Gives each new feature of the latest row an axis, on which all stored vectors are at 0. If it had any, it is evaluated again. */
  admitNewFeatures(): Round | undefined {
    const { space, judged, latest } = this;
    if (!latest || space.axes.length >= MOST_SEPARATE_AXES) return undefined;
    const features = latest.indices.filter((feature) => !judged.has(feature) && !space.has(feature));
    for (const feature of features) {
      space.add({
        feature,
        knots: Float64Array.of(-1, 0, 1),
        heights: Float64Array.of(-NEW_AXIS_HEIGHT, 0, NEW_AXIS_HEIGHT),
      });
    }
    return features.length ? this.evaluate(latest) : undefined;
  }

  override add(round: Round, slot = this.size): void {
    super.add(round, slot);
    if (this.latest) this.cases.set(this.support.vectors[slot], detach(this.latest));
  }

  override hypothesis(): Hypothesis {
    const { vectors: centres, last } = super.hypothesis();
    const vectors = centres.map((centre) => this.cases.get(centre) ?? centre);
    return fittedHypothesis({ space: this.space, centres, linear: this.linear.vectors }, vectors, last);
  }

  override save(): State {
    const linear = this.hasLinearTerm && { curvatures: this.linear.save() };
    return { weights: super.save(), judged: Int32Array.from(this.judged), ...linear };
  }

  override load(state: State, vectors: readonly Example[], embedding: State = {}): void {
    const fitted = readEmbedding(embedding, vectors.length);
    this.enter(fitted, readIntegers(readField(state, 'judged')));
    if (this.hasLinearTerm) this.linear.load(readField(state, 'curvatures'));
    super.load(readField(state, 'weights'), fitted.centres);
    fitted.centres.forEach((centre, j) => this.cases.set(centre, vectors[j]));
  }
}
