import { detach, type Example } from '../../core/example.ts';
import { SupportSet } from '../../engine/support-set.ts';
import { Vector } from '../../engine/vector.ts';
import { type Part, readLabelled, saveLabelled, type State } from '../../core/state.ts';
import type { AffineExpansion } from '../kit/affine.ts';
import type { Setup } from '../kit/learner.ts';

/** Every example so far, and the matrix Φ whose row i is the features φ = (1, k) of example i. */
export class History implements Part {
  readonly labels: number[] = [];
  private readonly examples: SupportSet;
  private readonly columns: Vector[];
  private readonly f: AffineExpansion;
  private classes: number;

  constructor({ engine, kernel, classes }: Setup, f: AffineExpansion) {
    this.examples = new SupportSet(engine, kernel);
    this.columns = [new Vector(engine)];
    this.f = f;
    this.classes = classes;
  }

  get length(): number {
    return this.labels.length;
  }

  get width(): number {
    return this.columns.length;
  }

  get bytes(): number {
    return this.examples.bytes + 4 * this.length + 8 * this.length * this.width;
  }

  addRow(x: Example, label: number, phi: Vector): void {
    this.examples.add(detach(x));
    this.labels.push(label);
    this.columns.forEach((column, j) => column.push(phi.data[j]));
  }

  /** Extends every past example by its kernel value against a new basis vector. */
  addColumn(x: Example): Vector {
    const column = this.examples.row(x, new Vector(this.examples.engine));
    this.columns.push(column);
    return column;
  }

  row(i: number, out: Vector): Vector {
    const { data } = out.claim(this.width);
    for (let j = 0; j < this.width; j++) data[j] = this.columns[j].data[i];
    return out;
  }

  /** out = Φw */
  times(w: Vector, out: Vector): Vector {
    out.resize(0).resize(this.length);
    this.columns.forEach((column, j) => out.addScaled(column, w.data[j]));
    return out;
  }

  /** out = Φᵀv */
  transposeTimes(v: Vector, out: Vector): Vector {
    const { data } = out.claim(this.width);
    this.columns.forEach((column, j) => (data[j] = column.dot(v)));
    return out;
  }

  widen(classes: number): void {
    this.classes = classes;
  }

  /** Without Φ, which is far larger than the examples and follows from them. */
  save(): State {
    return saveLabelled(this.examples.vectors.map((x, i) => ({ ...x, label: this.labels[i] })));
  }

  load(state: State): void {
    for (const { label, ...x } of readLabelled(state, this.classes)) {
      this.examples.add(x);
      this.labels.push(label);
      this.columns[0].push(1);
    }
    for (const x of this.f.support.vectors) this.addColumn(x);
  }
}
