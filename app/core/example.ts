/** A feature vector in sparse form. Indices ascend; values are finite. Nothing changes it once it is made. */
export interface Example {
  readonly indices: Int32Array;
  readonly values: Float64Array;
  /** The line of the file that it came from, or 0. */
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

export function exampleBytes(x: Example): number {
  return x.indices.byteLength + x.values.byteLength;
}
