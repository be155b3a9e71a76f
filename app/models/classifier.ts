import { Engine } from '../engine/engine.ts';
import type { Example } from '../engine/example.ts';
import { type Kernel, overflowError } from '../engine/kernel.ts';
import { LOOK_AHEAD, SupportSet } from '../engine/support-set.ts';
import { Vector } from '../engine/vector.ts';
import { topClass } from '../learners/kit/margins.ts';
import { classCount, classPairs, type Rule } from './hypothesis.ts';

export interface Prediction {
  label: number;
  /** One for each class; with two classes they are −f and f, and votes among more. */
  scores: Float64Array;
}

/** A rule whose weights are in the engine's memory. */
class LoadedRule {
  private readonly rule: Rule;
  private readonly weights: Vector;
  private readonly pairs: [number, number][];

  constructor(engine: Engine, rule: Rule) {
    this.rule = rule;
    this.weights = new Vector(engine);
    for (const { weights } of rule.outputs.flatMap((output) => output.segments)) {
      const end = this.weights.length;
      this.weights.claim(end + weights.length).data.set(weights, end);
    }
    this.pairs = rule.decision === 'vote' ? classPairs(classCount(rule)) : [];
  }

  predict(x: Example, row: Vector): Prediction {
    const { outputs } = this.rule;
    const values = new Float64Array(outputs.length);
    let address = this.weights.address;
    for (let c = 0; c < outputs.length; c++) {
      let value = outputs[c].bias;
      for (const { start, weights } of outputs[c].segments) {
        value += row.engine.simd.dot(address, row.address + 8 * start, weights.length);
        address += 8 * weights.length;
      }
      if (!Number.isFinite(value)) throw overflowError(x);
      values[c] = value;
    }
    const scores = this.scoresOf(values);
    return { label: topClass(scores), scores };
  }

  private scoresOf(values: Float64Array): Float64Array {
    if (this.rule.decision === 'top') return values;
    if (this.rule.decision === 'sign') return Float64Array.of(-values[0], values[0]);
    if (values.length === 1) return Float64Array.of(values[0], -values[0]);
    const votes = new Float64Array(classCount(this.rule));
    for (let i = 0; i < values.length; i++) votes[this.pairs[i][values[i] > 0 ? 0 : 1]]++;
    return votes;
  }
}

/** Predicts with one or more rules over the same vectors, at the cost of one kernel row an example. */
export class Classifier {
  private readonly support: SupportSet;
  private readonly rules: LoadedRule[];
  private readonly kernelRow: Vector;

  constructor(kernel: Kernel, vectors: readonly Example[], ...rules: Rule[]) {
    const engine = new Engine();
    this.support = new SupportSet(engine, kernel, vectors);
    this.rules = rules.map((rule) => new LoadedRule(engine, rule));
    this.kernelRow = new Vector(engine);
  }

  /** k(xᵢ, x) for every vector, until the next call. */
  row(x: Example): Vector {
    return this.support.row(x, this.kernelRow);
  }

  /** For each example, each rule's prediction. */
  predictByRule(examples: readonly Example[]): Prediction[][] {
    return examples.map((x, i) => {
      if (i % LOOK_AHEAD === 0) this.support.lookAhead(examples.slice(i, i + LOOK_AHEAD));
      const row = this.row(x);
      return this.rules.map((rule) => rule.predict(x, row));
    });
  }

  /** By the first rule. */
  predict(examples: readonly Example[]): Prediction[] {
    return this.predictByRule(examples).map(([first]) => first);
  }
}
