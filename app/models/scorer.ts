import type { Example } from '../core/example.ts';
import {
  classCount,
  classPairs,
  holdsElection,
  type Hypothesis,
  type Rule,
  ruleOf,
} from '../core/hypothesis.ts';
import { type Prediction, predictionFrom, topClass } from '../core/prediction.ts';
import { Engine } from '../engine/engine.ts';
import { type Kernel, overflowError } from '../engine/kernel.ts';
import { LOOK_AHEAD } from '../engine/support-set.ts';
import { Vector } from '../engine/vector.ts';
import type { Embedder } from './embeddings/embedding.ts';
import { embeddingKindOf } from './embeddings/registry.ts';

/** A rule whose weights are in the engine's memory. */
class LoadedRule {
  readonly classes: number;
  /** It holds a vote among more than two classes. */
  readonly isElection: boolean;
  private readonly rule: Rule;
  private readonly weights: Vector;
  /** Where each output's weights start. */
  private readonly starts: number[] = [];

  constructor(engine: Engine, rule: Rule) {
    this.rule = rule;
    this.classes = classCount(rule);
    this.isElection = holdsElection(rule);
    const segments = rule.outputs.flatMap((output) => output.segments);
    this.weights = new Vector(
      engine,
      segments.reduce((total, { weights }) => total + weights.length, 0),
    );
    let end = 0;
    for (const output of rule.outputs) {
      this.starts.push(end);
      for (const { weights } of output.segments) {
        this.weights.data.set(weights, end);
        end += weights.length;
      }
    }
  }

  scores(x: Example, row: Vector): Float64Array {
    const scores = new Float64Array(this.classes);
    if (this.isElection) {
      scores.fill(this.classes - 1);
      for (const [a, b] of classPairs(this.classes)) scores[this.loser(a, b, x, row)]--;
    } else if (this.rule.decision === 'top') {
      for (let c = 0; c < scores.length; c++) scores[c] = this.output(c, x, row);
    } else {
      const favoured = this.rule.decision === 'sign' ? 1 : 0;
      scores[favoured] = this.output(0, x, row);
      scores[1 - favoured] = -scores[favoured];
    }
    return scores;
  }

  /** For each class, its margin against the rival that it does worst against. */
  closestMargins(x: Example, row: Vector): Float64Array {
    const margins = new Float64Array(this.classes).fill(Infinity);
    classPairs(this.classes).forEach(([a, b], pair) => {
      const margin = this.output(pair, x, row);
      margins[a] = Math.min(margins[a], margin);
      margins[b] = Math.min(margins[b], -margin);
    });
    return margins;
  }

  /**
   * The class with the most votes, from a few times `classes` of the pairs. The class that has lost least so far meets
   * its next rival; once it has met them all, no other can end with fewer losses.
   */
  winner(x: Example, row: Vector): number {
    const { classes } = this;
    const standing = new Int32Array(classes);
    // Each class meets the others in a circle, starting with the one after it.
    const met = new Int32Array(classes);
    let leader = 0;
    while (met[leader] < classes - 1) {
      const distance = ++met[leader];
      const rival = (leader + distance) % classes;
      if (met[rival] >= classes - distance) continue;
      const loser = leader < rival ? this.loser(leader, rival, x, row) : this.loser(rival, leader, x, row);
      standing[loser]--;
      if (loser === leader) leader = topClass(standing);
    }
    return leader;
  }

  release(): void {
    this.weights.release();
  }

  /** The class that loses the contest of a and b, where a < b. */
  private loser(a: number, b: number, x: Example, row: Vector): number {
    const pairsBefore = (a * (2 * this.classes - a - 1)) / 2;
    return this.output(pairsBefore + b - a - 1, x, row) > 0 ? b : a;
  }

  private output(index: number, x: Example, row: Vector): number {
    const { bias, segments } = this.rule.outputs[index];
    let address = this.weights.address + 8 * this.starts[index];
    let value = bias;
    for (const { start, weights } of segments) {
      value += row.engine.simd.dot(address, row.address + 8 * start, weights.length);
      address += 8 * weights.length;
    }
    if (!Number.isFinite(value)) throw overflowError(x);
    return value;
  }
}

/** Holding every contest costs more than the kernel row, so that waits until someone asks for its outcome. */
class Election implements Prediction {
  readonly label: number;
  /** As in LIBSVM, equal votes go to the first class: they are no margin of 0. */
  readonly isTie = false;
  private readonly rule: LoadedRule;
  private readonly x: Example;
  private readonly scorer: Scorer;
  private votes: Float64Array | undefined;
  private margins: Float64Array | undefined;

  constructor(label: number, rule: LoadedRule, x: Example, scorer: Scorer) {
    this.label = label;
    this.rule = rule;
    this.x = x;
    this.scorer = scorer;
  }

  get scores(): Float64Array {
    return (this.votes ??= this.rule.scores(this.x, this.scorer.row(this.x)));
  }

  get evidence(): Float64Array {
    return (this.margins ??= this.rule.closestMargins(this.x, this.scorer.row(this.x)));
  }
}

/** Scores examples by one or more of a hypothesis's rules, at the cost of one φ(x) an example. */
export class Scorer {
  private readonly engine = new Engine();
  private readonly kernel: Kernel;
  private readonly phi = new Vector(this.engine);
  private embedder: Embedder;
  private rules: LoadedRule[];

  constructor(kernel: Kernel, hypothesis: Hypothesis, rules = [ruleOf(hypothesis)]) {
    this.kernel = kernel;
    [this.embedder, this.rules] = this.load(hypothesis, rules);
  }

  /**
   * Turns to another hypothesis. In a loop this beats a new scorer, since the garbage collector cannot see how much a
   * dropped engine holds. The scores of earlier predictions must not be read after it.
   */
  reload(hypothesis: Hypothesis): void {
    for (const held of [this.embedder, ...this.rules]) held.release();
    [this.embedder, this.rules] = this.load(hypothesis, [ruleOf(hypothesis)]);
  }

  /** φ(x), until the next call. */
  row(x: Example): Vector {
    return this.embedder.row(x, this.phi);
  }

  /** Announces the next examples, which speeds up a large model. It changes no result. */
  lookAhead(examples: readonly Example[]): void {
    this.embedder.lookAhead(examples);
  }

  /** Predicts by the first rule. */
  predictOne(x: Example): Prediction {
    return this.predictBy(this.rules[0], x, this.row(x));
  }

  /** For each example, each rule's prediction. */
  predictByRule(examples: readonly Example[]): Prediction[][] {
    return examples.map((x, i) => {
      if (i % LOOK_AHEAD === 0) this.lookAhead(examples.slice(i, i + LOOK_AHEAD));
      const row = this.row(x);
      return this.rules.map((rule) => this.predictBy(rule, x, row));
    });
  }

  /** Predicts by the first rule. */
  predict(examples: readonly Example[]): Prediction[] {
    return this.predictByRule(examples).map(([first]) => first);
  }

  private load(hypothesis: Hypothesis, rules: Rule[]): [Embedder, LoadedRule[]] {
    const { vectors, embedding } = hypothesis;
    return [
      embeddingKindOf(hypothesis).load(this.engine, this.kernel, vectors, embedding?.state ?? {}),
      rules.map((rule) => new LoadedRule(this.engine, rule)),
    ];
  }

  private predictBy(rule: LoadedRule, x: Example, row: Vector): Prediction {
    if (!rule.isElection) return predictionFrom(rule.scores(x, row));
    return new Election(rule.winner(x, row), rule, x, this);
  }
}
