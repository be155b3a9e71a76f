import type { Example } from '../../core/example.ts';
import type { Chunk } from '../dataset.ts';
import { ExampleWriter } from './example-writer.ts';
import type { Scaling } from './schema.ts';

/** An index's position in the scaling, or -1. */
function scalingPosition({ indices }: Scaling, index: number): number {
  let [low, high] = [0, indices.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (indices[middle] < index) low = middle + 1;
    else high = middle;
  }
  return indices[low] === index ? low : -1;
}

export function affineOf(scaling: Scaling | undefined, index: number): { offset: number; factor: number } {
  const at = scaling ? scalingPosition(scaling, index) : -1;
  return scaling && at >= 0
    ? { offset: scaling.offsets[at], factor: scaling.factors[at] }
    : { offset: 0, factor: 1 };
}

/** Encodes rows of LIBSVM data. */
export class SparseRows {
  private readonly scaling: Scaling | undefined;
  /** The features whose 0 does not stay 0, with what it becomes. */
  private readonly shifted: { index: number; value: number }[];
  private readonly writer = new ExampleWriter();

  constructor(scaling: Scaling | undefined) {
    this.scaling = scaling;
    this.shifted =
      scaling?.offsets.flatMap((offset, at) =>
        offset === 0 ? [] : { index: scaling.indices[at], value: -offset * scaling.factors[at] },
      ) ?? [];
  }

  encode({ starts, indices, values, lines }: Chunk, row: number): Example {
    const from = starts[row];
    const to = starts[row + 1];
    const { scaling, shifted, writer } = this;
    if (!scaling)
      return { indices: indices.subarray(from, to), values: values.subarray(from, to), line: lines[row] };

    writer.begin(to - from + shifted.length, lines[row]);
    let next = 0;
    for (let cell = from; cell <= to; cell++) {
      const index = cell < to ? indices[cell] : Infinity;
      for (; next < shifted.length && shifted[next].index <= index; next++) {
        if (shifted[next].index < index) writer.add(shifted[next].index, shifted[next].value);
      }
      if (cell === to) break;
      const { offset, factor } = affineOf(scaling, index);
      writer.add(index, (values[cell] - offset) * factor);
    }
    return writer.finish();
  }
}
