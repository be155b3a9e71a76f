/** A feature vector in sparse form. Indices ascend; values are finite. Nothing changes it once it is made. */
export interface Example {
  readonly indices: Int32Array;
  readonly values: Float64Array;
  /** The line of the file that it came from, or 0. Read it with `lineOf`, since it may also hold an origin. */
  readonly line: number;
}

export interface LabelledExample extends Example {
  /** Its position in the model's list of classes. */
  readonly label: number;
}

export function fromDense(features: ArrayLike<number>, line = 0): Example {
  const indices = Int32Array.from(features, (_, index) => index).filter((index) => features[index] !== 0);
  return { indices, values: Float64Array.from(indices, (index) => features[index]), line };
}

/** A copy that does not keep alive the chunk which the example is a view of. */
export function detach({ indices, values, line }: Example): Example {
  return { indices: indices.slice(), values: values.slice(), line };
}

/** Copies that share two arrays. An array for each would take several times the memory of a short row. */
export function detachTogether(examples: readonly LabelledExample[]): LabelledExample[] {
  const cells = examples.reduce((count, x) => count + x.indices.length, 0);
  const [indices, values] = [new Int32Array(cells), new Float64Array(cells)];
  let end = 0;
  return examples.map((x) => {
    const start = end;
    end += x.indices.length;
    indices.set(x.indices, start);
    values.set(x.values, start);
    return {
      indices: indices.subarray(start, end),
      values: values.subarray(start, end),
      line: x.line,
      label: x.label,
    };
  });
}

export function exampleBytes(x: Example): number {
  return x.indices.byteLength + x.values.byteLength;
}

/** A model that goes on training adds this to a line once for each file before it, so that learners keep both in one. */
const LINES_AN_ORIGIN = 2 ** 32;

export const lineOf = ({ line }: Example) => line % LINES_AN_ORIGIN;

/** A position among the model's origins. */
export const originOf = ({ line }: Example) => Math.floor(line / LINES_AN_ORIGIN);

export function withOrigin(x: LabelledExample, origin: number): LabelledExample {
  return { indices: x.indices, values: x.values, line: x.line + origin * LINES_AN_ORIGIN, label: x.label };
}
