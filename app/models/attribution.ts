// Which columns moved a score: their Shapley values, from sampled orders (Štrumbelj and Kononenko 2014).
// It needs nothing but the score itself, so it serves every kind of model.
import type { Example } from '../core/example.ts';
import { Random, STREAMS } from '../core/random.ts';

/** About this many examples are scored for one answer. */
const SCORINGS = 4096;
const MOST_ORDERS = 256;

/**
 * Each group is the features of one column. Taking the groups over from x one by one turns the baseline into x, and a
 * group's share is what its step adds to the score, on average over the orders. The shares add up to the whole change.
 */
export function shapleyValues(
  score: (x: Example) => number,
  x: Example,
  baseline: Example,
  groups: number[][],
): number[] {
  const indices = Int32Array.from(new Set([...x.indices, ...baseline.indices])).sort();
  const positions = new Map(Array.from(indices, (index, position) => [index, position]));
  const [from, to] = [baseline, x].map((example) => {
    const values = new Float64Array(indices.length);
    example.indices.forEach((index, at) => (values[positions.get(index) ?? 0] = example.values[at]));
    return values;
  });
  const changes = groups.map((group) =>
    group
      .flatMap((index) => positions.get(index) ?? [])
      .filter((position) => from[position] !== to[position]),
  );
  const order = [...groups.keys()].filter((group) => changes[group].length > 0);
  const orders = 2 * Math.ceil(Math.min(MOST_ORDERS, SCORINGS / order.length) / 2);

  const random = new Random(0, STREAMS.subsample);
  const start = score({ indices, values: from, line: 0 });
  const shares = groups.map(() => 0);
  for (let round = 0; round < orders; round++) {
    // Each order is followed by its reverse, which makes the shares exact where columns act alone or in pairs.
    if (round % 2) order.reverse();
    else random.shuffle(order);
    const values = from.slice();
    let before = start;
    for (const group of order) {
      for (const position of changes[group]) values[position] = to[position];
      const after = score({ indices, values, line: 0 });
      shares[group] += (after - before) / orders;
      before = after;
    }
  }
  return shares;
}
