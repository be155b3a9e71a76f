/** A feature vector in sparse form. Indices ascend; values are finite. Nothing changes it once it is made. */
export interface Example {
  readonly indices: Int32Array;
  readonly values: Float64Array;
  /** The line of the file that it came from, or 0. */
  readonly line: number;
  /** That file's position among the model's origins. Left out, it is the first. */
  readonly origin?: number;
}

export interface LabelledExample extends Example {
  /** Its position in the model's list of classes. */
  readonly label: number;
  /** In a stream, its label would give away this many of the next rows, and so must wait for them. */
  readonly wait?: number;
}

export function fromDense(features: ArrayLike<number>, line = 0): Example {
  const indices = Int32Array.from(features, (_, index) => index).filter((index) => features[index] !== 0);
  return { indices, values: Float64Array.from(indices, (index) => features[index]), line };
}

/** From pairs of an index and a value, in any order. */
export function fromEntries(entries: Iterable<[number, number]>): Example {
  const sorted = [...entries].sort(([a], [b]) => a - b);
  return {
    indices: Int32Array.from(sorted, ([index]) => index),
    values: Float64Array.from(sorted, ([, value]) => value),
    line: 0,
  };
}

export const onlyFeatures = <Row extends Example>(x: Row, stays: (feature: number) => boolean): Row => ({
  ...x,
  indices: x.indices.filter(stays),
  values: x.values.filter((_, at) => stays(x.indices[at])),
});

export const featureOf = ({ indices, values }: Example, feature: number) =>
  values[indices.indexOf(feature)] ?? 0;

export const scaledBy = <Row extends Example>(x: Row, factor: number): Row => ({
  ...x,
  values: x.values.map((value) => factor * value),
});

export function valuesByIndex({ indices, values }: Example): Map<number, number> {
  return new Map(Array.from(indices, (index, at) => [index, values[at]]));
}

function copyOf<Cells extends Int32Array | Float64Array>(cells: Cells, earlier: Cells): Cells {
  let isSame = cells.length === earlier.length;
  for (let i = 0; isSame && i < cells.length; i++) isSame = Object.is(cells[i], earlier[i]);
  return isSame ? earlier : (cells.slice() as Cells);
}

let latest: Example = fromDense([]);

/**
 * A copy that does not keep alive the chunk which the example is a view of. Allocating is slow, so it shares what it
 * can with the copy before it: dense rows have the same indices, and rows of ones the same values.
 */
export function detach({ indices, values, line, origin }: Example): Example {
  latest = { indices: copyOf(indices, latest.indices), values: copyOf(values, latest.values), line, origin };
  return latest;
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
  return examples.map((x, i) => ({
    ...x,
    indices: indices.subarray(starts[i], starts[i + 1]),
    values: values.subarray(starts[i], starts[i + 1]),
  }));
}

export function exampleBytes(x: Example): number {
  return x.indices.byteLength + x.values.byteLength;
}

export const totalBytes = (examples: readonly Example[]) =>
  examples.reduce((bytes, x) => bytes + exampleBytes(x), 0);
