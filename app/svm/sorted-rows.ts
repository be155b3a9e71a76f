// Support vectors sum up the rows only against the classes that they have met. When rows come sorted by class, a lone
// class has no support vectors at all, and a finished class has none where the next one is yet to appear. So after
// such a chunk each class keeps further rows, with no weight, which later solutions may call on.
import type { LabelledExample } from '../engine/example.ts';

/** Shorter runs of one class are common in shuffled data. */
const SHORTEST_MEAN_RUN = 16;

export const SORTED_WARNING =
  'A chunk held one class only, or one class after another, so other rows were kept beside the support vectors. ' +
  'If the rows are sorted by class, shuffle them: the model will be better.';

/** Each class that is among the rows comes in one long run. */
export function looksSorted(rows: readonly LabelledExample[]): boolean {
  const runs = rows.filter(({ label }, i) => label !== rows[i - 1]?.label).length;
  return (
    runs === new Set(rows.map((x) => x.label)).size && rows.length >= runs * SHORTEST_MEAN_RUN && runs > 0
  );
}

/** Rows besides the support vectors, taken at even intervals, that bring each class up to the quota. */
export function reserveRows(
  classes: readonly (readonly LabelledExample[])[],
  supportVectors: readonly LabelledExample[],
  quota: number,
): LabelledExample[] {
  const isSupport = new Set(supportVectors);
  return classes.flatMap((rows) => {
    const others = rows.filter((x) => !isSupport.has(x));
    const wanted = Math.min(others.length, quota - (rows.length - others.length));
    return Array.from({ length: wanted }, (_, i) => others[Math.floor((i * others.length) / wanted)]);
  });
}
