import { CholeskyFactor } from '../../engine/cholesky.ts';
import { Vector } from '../../engine/vector.ts';
import { expectState, type Part, readField, readNumber, type State } from '../../core/state.ts';
import type { History } from './history.ts';

/** The bias is free, but for this share of the weights' penalty, which keeps H invertible. */
const BIAS_PENALTY = 1e-6;
/** Going over all examples is the main cost, so it waits until their number has grown by this share. */
const REVIEW_GROWTH = 0.005;
/** Full Newton steps settle within a few; the limit is for the rare case in which they cycle. */
const MAX_STEPS = 20;

/**
 * One two-class SVM. While the set of active examples (those with a margin below 1) stays the same, the objective is
 * quadratic, and its minimum solves Hw = g, with H = K/C + Σ φᵢφᵢᵀ and g = Σ yᵢφᵢ over that set.
 */
export class Machine implements Part {
  private readonly history: History;
  private readonly C: number;
  private readonly H: CholeskyFactor;
  private readonly g: Vector;
  /** yᵢ for an active example, 0 for the others. */
  private readonly active: Vector;
  private reviewedAt = 0;
  private readonly phi: Vector;
  private readonly byExample: Vector;

  /** It starts with no active example, on the basis whose Gram matrix has the given factor. */
  constructor(history: History, gram: CholeskyFactor, C: number) {
    const { engine } = gram.entries;
    this.history = history;
    this.C = C;
    this.H = new CholeskyFactor(engine);
    this.g = new Vector(engine, gram.size + 1);
    this.active = new Vector(engine);
    this.phi = new Vector(engine);
    this.byExample = new Vector(engine);
    this.H.border(BIAS_PENALTY, gram).scale(1 / C);
  }

  get bytes(): number {
    return this.H.bytes + this.g.bytes + this.active.bytes + 8;
  }

  /** Takes in a basis vector, given its column of Φ, its own features φ and its squared residual r. */
  extend(column: Vector, phi: Vector, r: number): void {
    const { H, C, active, byExample } = this;
    const { data } = byExample.claim(active.length);
    for (let i = 0; i < active.length; i++) data[i] = active.data[i] ? column.data[i] : 0;
    const h = this.history.transposeTimes(byExample, this.phi);
    for (let j = 1; j <= H.size; j++) h.data[j] += phi.data[j] / C;
    const diagonal = h.data[H.size];
    H.solveForward(h.claim(H.size));
    H.append(h, Math.max(diagonal - h.dot(h), r / C));
    this.g.push(active.dot(column));
  }

  /** Moves w to the minimum, now that the newest example has a margin below 1. */
  minimise(w: Vector, targetOf: (label: number) => number): void {
    const { labels, length } = this.history;
    this.active.resize(length);
    this.toggle(length - 1, targetOf(labels[length - 1]));
    this.H.solve(w.assign(this.g));
    if (length < this.reviewedAt * (1 + REVIEW_GROWTH)) return;
    this.reviewedAt = length;
    for (let step = 0; step < MAX_STEPS && this.review(w, targetOf); step++) this.H.solve(w.assign(this.g));
  }

  /** Makes the active set agree with w, and tells whether that changed it. */
  private review(w: Vector, targetOf: (label: number) => number): boolean {
    const scores = this.history.times(w, this.byExample).data;
    const targets = this.history.labels.map(targetOf);
    const entering: number[] = [];
    const leaving: number[] = [];
    targets.forEach((y, i) => {
      if (this.active.data[i]) {
        if (y * scores[i] > 1) leaving.push(i);
      } else if (y * scores[i] < 1) entering.push(i);
    });
    // Adding before taking out keeps H far from singular.
    for (const i of [...entering, ...leaving]) this.toggle(i, targets[i]);
    return entering.length + leaving.length > 0;
  }

  private toggle(i: number, y: number): void {
    const sign = this.active.data[i] ? -1 : 1;
    this.active.data[i] += sign * y;
    const phi = this.history.row(i, this.phi);
    this.g.addScaled(phi, sign * y);
    this.H.addOuter(this.H.solveForward(phi), sign);
  }

  negate(): void {
    this.g.negate();
    this.active.negate();
  }

  save(): State {
    return { H: this.H.save(), g: this.g.save(), active: this.active.save(), reviewedAt: this.reviewedAt };
  }

  load(state: State): void {
    const { H, g, active, history } = this;
    H.load(readField(state, 'H'));
    g.load(readField(state, 'g'));
    active.load(readField(state, 'active'));
    this.reviewedAt = readNumber(readField(state, 'reviewedAt'));
    expectState(H.size === history.width && g.length === history.width && active.length <= history.length);
  }
}
