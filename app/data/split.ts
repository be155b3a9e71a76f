import { Random, STREAMS } from '../core/random.ts';
import type { ClassCount } from './dataset.ts';
import { readLabels, type RowFilter, type StoredData } from './order.ts';

/** The rows of each class that a split holds out. Every class keeps one to train on. */
export function heldOutCounts(classes: readonly ClassCount[], share: number): number[] {
  return classes.map(({ count }) => Math.max(0, Math.min(Math.round(share * count), count - 1)));
}

export function stratifiedSplit(
  data: StoredData,
  share: number,
  seed: number,
): Record<'training' | 'test', RowFilter> {
  const random = new Random(seed, STREAMS.split);
  const wanted = heldOutCounts(data.description.classes, share);
  const left = data.description.classes.map(({ count }) => count);
  const heldOut = Uint8Array.from(readLabels(data), (label) => {
    const taken = random.below(left[label]--) < wanted[label];
    if (taken) wanted[label]--;
    return Number(taken);
  });
  return { training: (row) => !heldOut[row], test: (row) => !!heldOut[row] };
}
