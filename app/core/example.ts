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

export function valuesByIndex({ indices, values }: Example): Map<number, number> {
  return new Map(Array.from(indices, (index, at) => [index, values[at]]));
}

/** A copy that does not keep alive the chunk which the example is a view of. */
export function detach({ indices, values, line }: Example): Example {
  return { indices: indices.slice(), values: values.slice(), line };
}

/** The examples' cells end to end. Those of example i lie from `starts[i]` up to `starts[i + 1]`. */
export function packCells(examples: readonly Example[]) {
  const starts = new Int32Array(examples.length + 1);
  examples.forEach((x, i) => (starts[i + 1] = starts[i] + x.indices.length));
  const indices = new Int32Array(starts[examples.length]);
  const values = new Float64Array(indices.length);
  examples.forEach((x, i) => {
    indices.set(x.indices, starts[i]);
    values.set(x.values, starts[i]);
  });
  return { starts, indices, values };
}

/** Copies that share two arrays, where `detach` would allocate two for each. */
export function detachTogether(examples: readonly LabelledExample[]): LabelledExample[] {
  const { starts, indices, values } = packCells(examples);
  return examples.map(({ line, label }, i) => ({
    indices: indices.subarray(starts[i], starts[i + 1]),
    values: values.subarray(starts[i], starts[i + 1]),
    line,
    label,
  }));
}

export function exampleBytes(x: Example): number {
  return x.indices.byteLength + x.values.byteLength;
}

export const totalBytes = (examples: readonly Example[]) =>
  examples.reduce((bytes, x) => bytes + exampleBytes(x), 0);

/** A model that goes on training adds this to a line once for each file before it, so that learners keep both in one. */
const LINES_AN_ORIGIN = 2 ** 32;

export const lineOf = ({ line }: Example) => line % LINES_AN_ORIGIN;

/** A position among the model's origins. */
export const originOf = ({ line }: Example) => Math.floor(line / LINES_AN_ORIGIN);

export function withOrigin(x: LabelledExample, origin: number): LabelledExample {
  return { indices: x.indices, values: x.values, line: x.line + origin * LINES_AN_ORIGIN, label: x.label };
}
