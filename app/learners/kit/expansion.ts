import { detach, type Example } from '../../core/example.ts';
import { overflowError, selfKernel } from '../../engine/kernel.ts';
import { SupportSet } from '../../engine/support-set.ts';
import { Vector } from '../../engine/vector.ts';
import { denseRule, type Hypothesis } from '../../core/hypothesis.ts';
import { expectState, readField, readNumber, type State } from '../../core/state.ts';
import { Coefficients } from './coefficients.ts';
import type { LabelledRound, Predictor, Round, Setup } from './learner.ts';
import { outputCount, sidesOf } from './margins.ts';
import { PerOutput } from './parts.ts';

interface Options {
  /** Keep the averaged hypothesis, which needs every vector to stay. */
  averaged: boolean;
  /** Keep a score for each class even when there are two. */
  perClass?: boolean;
}

/** f(x) = Σ αᵢ k(xᵢ, x): one support set, and coefficients for each output. */
export class Expansion implements Predictor {
  readonly support: SupportSet;
  private readonly averaged: boolean;
  private readonly coefficients: PerOutput<Coefficients>;
  private readonly row: Vector;
  private scores: Float64Array;
  private rounds = 0;

  constructor({ engine, kernel, classes }: Setup, { averaged, perClass }: Options) {
    this.support = new SupportSet(engine, kernel);
    this.averaged = averaged;
    const create = () => new Coefficients(engine, this.size, averaged);
    this.coefficients = new PerOutput(classes, create, perClass ? classes : outputCount(classes));
    this.row = new Vector(engine);
    this.scores = new Float64Array(this.outputs.length);
  }

  get size(): number {
    return this.support.size;
  }

  get bytes(): number {
    return this.support.bytes + this.coefficients.bytes;
  }

  get outputs(): readonly Coefficients[] {
    return this.coefficients.items;
  }

  evaluate(x: Example): Round {
    const { scores, outputs } = this;
    const row = this.support.row(x, this.row);
    for (let c = 0; c < outputs.length; c++) {
      scores[c] = outputs[c].alpha.dot(row);
      if (!Number.isFinite(scores[c])) throw overflowError(x);
    }
    return { x, row, kappa: selfKernel(this.support.kernel, x), scores };
  }

  /** Stores x with coefficients of 0, in a new slot or in place of a stored vector. */
  put(x: Example, slot = this.size): number {
    expectState(slot <= this.size);
    this.support.put(slot, detach(x));
    for (const output of this.outputs) output.clear(slot);
    return slot;
  }

  /** Stores x with yτ, or with τ for its label and −τ for the rival. */
  store(round: LabelledRound, tau: number, slot = this.size): void {
    if (!Number.isFinite(tau)) throw overflowError(round.x);
    this.put(round.x, slot);
    for (const { output, sign } of sidesOf(round)) this.outputs[output].add(slot, sign * tau);
  }

  /** Stores x with a step for each output, unless all of them are 0. */
  storeSteps(x: Example, steps: Float64Array): void {
    if (!steps.every(Number.isFinite)) throw overflowError(x);
    if (steps.every((step) => step === 0)) return;
    const slot = this.put(x);
    steps.forEach((step, output) => this.outputs[output].add(slot, step));
  }

  /** For each stored vector, the sum of its squared coefficients. */
  squaredWeights(out: Vector): Vector {
    const { size } = this;
    const { data } = out.resize(0).resize(size);
    for (const output of this.outputs) {
      const alpha = output.alpha.data;
      for (let i = 0; i < size; i++) data[i] += alpha[i] * alpha[i];
    }
    return out;
  }

  scale(factor: number): void {
    for (const output of this.outputs) output.scale(factor);
  }

  endRound(): void {
    this.rounds++;
    for (const output of this.outputs) output.endRound();
  }

  widen(classes: number): void {
    this.coefficients.widen(classes);
    this.scores = new Float64Array(classes);
  }

  hypothesis(): Hypothesis {
    return {
      vectors: [...this.support.vectors],
      last: denseRule(this.outputs.map((output) => output.alpha.save())),
      averaged: this.averaged ? denseRule(this.outputs.map((output) => output.mean(this.rounds))) : null,
    };
  }

  save(): State {
    return { rounds: this.rounds, coefficients: this.coefficients.save() };
  }

  load(state: State, vectors: readonly Example[]): void {
    this.rounds = readNumber(readField(state, 'rounds'));
    this.coefficients.load(readField(state, 'coefficients'));
    expectState(this.outputs.every(({ alpha }) => alpha.length === vectors.length));
    for (const x of vectors) this.support.add(x);
  }
}
