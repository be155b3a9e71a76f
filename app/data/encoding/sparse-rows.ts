import type { Example } from '../../core/example.ts';
import type { Chunk } from '../dataset.ts';
import { ExampleWriter } from './example-writer.ts';
import type { Encoding, Scaling } from './schema.ts';
import { IDENTITY, isIdentity, lowerBound, scaled, type Transform } from './transform.ts';

export function scalingOf(transforms: [index: number, transform: Transform][]): Scaling {
  const listed = transforms.filter(([, transform]) => !isIdentity(transform)).sort(([a], [b]) => a - b);
  const curves = listed.map(([, { curve }]) => curve ?? null);
  return {
    indices: listed.map(([index]) => index),
    offsets: listed.map(([, { offset }]) => offset),
    factors: listed.map(([, { factor }]) => factor),
    ...(curves.some(Boolean) && { curves }),
  };
}

export function transformOf(scaling: Scaling | undefined, index: number): Transform {
  const at = scaling ? lowerBound(scaling.indices, index) : 0;
  if (scaling?.indices[at] !== index) return IDENTITY;
  return {
    curve: scaling.curves?.[at] ?? undefined,
    offset: scaling.offsets[at],
    factor: scaling.factors[at],
  };
}

/** The features whose 0 does not stay 0, with what it becomes. */
export function shiftedZeros(scaling: Scaling | undefined): { index: number; value: number }[] {
  const zeros = scaling?.indices.map((index) => ({ index, value: scaled(transformOf(scaling, index), 0) }));
  return zeros?.filter(({ value }) => value !== 0) ?? [];
}

/** Encodes rows of LIBSVM data. */
export function sparseEncoder({ scaling, without }: Encoding) {
  const leftOut = without && new Set(without);
  const shifted = shiftedZeros(scaling);
  const writer = new ExampleWriter();
  return ({ starts, indices, values, lines }: Chunk, row: number): Example => {
    const from = starts[row];
    const to = starts[row + 1];
    if (!scaling && !leftOut)
      return { indices: indices.subarray(from, to), values: values.subarray(from, to), line: lines[row] };

    writer.begin(to - from + shifted.length, lines[row]);
    let next = 0;
    for (let cell = from; cell <= to; cell++) {
      const index = cell < to ? indices[cell] : Infinity;
      for (; next < shifted.length && shifted[next].index <= index; next++) {
        if (shifted[next].index < index) writer.add(shifted[next].index, shifted[next].value);
      }
      if (cell === to) break;
      if (!leftOut?.has(index)) writer.add(index, scaled(transformOf(scaling, index), values[cell]));
    }
    return writer.finish();
  };
}
