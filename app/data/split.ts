import { Random, STREAMS } from '../core/random.ts';
import { readLabels, type RowFilter, type StoredData } from './order.ts';

/** Picks that share of each class to hold out. Every class keeps one row to train on. */
export function stratifiedSplit(data: StoredData, share: number, seed: number): RowFilter {
  const random = new Random(seed, STREAMS.split);
  const left = data.description.classes.map(({ count }) => count);
  const wanted = left.map((count) => Math.max(0, Math.min(Math.round(share * count), count - 1)));
  const heldOut = Uint8Array.from(readLabels(data), (label) => {
    const taken = random.below(left[label]--) < wanted[label];
    if (taken) wanted[label]--;
    return Number(taken);
  });
  return (row) => heldOut[row] === 1;
}
