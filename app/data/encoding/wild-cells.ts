// Finds the few cells, such as 9999 for "unknown", that lie so far out that scaling would flatten all the others.
import { Moments } from './moments.ts';
import { lowerBound } from './transform.ts';

/** How many distinct values are remembered at each end of a column. */
const KEPT = 64;
/** At most this share of the cells at each end can be wild, or five cells in a short column. */
const SHARE = 0.01;
/** A wild cell lies this many times the range of the other cells away from them, */
const GAP = 3;
/** and together the wild cells multiply the standard deviation by more than this. */
const INFLATION = 3;

export interface WildCells {
  count: number;
  /** The one farthest out, and where it first occurs. */
  value: number;
  line: number;
}

/** The lowest and the highest values of a column, and the moments of all between them. */
export class Extremes {
  private readonly values: number[] = [];
  private readonly cells: WildCells[] = [];
  private readonly middle = new Moments();

  add(value: number, times: number, line: number): void {
    const { values, cells, middle } = this;
    if (values.length === 2 * KEPT && value > values[KEPT - 1] && value < values[KEPT])
      return middle.add(value, times);
    const at = lowerBound(values, value);
    if (values[at] === value) cells[at].count += times;
    else {
      values.splice(at, 0, value);
      cells.splice(at, 0, { count: times, value, line });
    }
    if (values.length > 2 * KEPT) middle.add(values.splice(KEPT, 1)[0], cells.splice(KEPT, 1)[0].count);
  }

  /** The wild cells, if there are any, and the moments of the others. */
  split(all: Moments): { wild: WildCells; tame: Moments } | undefined {
    const { values, cells } = this;
    const few = Math.min(all.count / 10, Math.max(5, SHARE * all.count));
    let [first, last] = [0, cells.length - 1];
    for (let left = few; first < KEPT - 1 && (left -= cells[first].count) >= 0;) first++;
    for (let left = few; last > cells.length - KEPT && (left -= cells[last].count) >= 0;) last--;
    // From the bulk of the column outwards, a value is tame if it is near those that are.
    for (;;) {
      const reach = GAP * (values[last] - values[first]);
      if (values[first] - values[first - 1] <= reach) first--;
      else if (values[last + 1] - values[last] <= reach) last++;
      else break;
    }
    const tame = this.middle.copy();
    for (const { value, count } of cells.slice(first, last + 1)) tame.add(value, count);
    if (first === last || all.spread <= INFLATION * tame.spread) return undefined;
    const farthest = cells[tame.low - all.low > all.high - tame.high ? 0 : cells.length - 1];
    return { wild: { ...farthest, count: all.count - tame.count }, tame };
  }
}
