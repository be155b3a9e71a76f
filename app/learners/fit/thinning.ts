// From the curves that a short descent has learned to the few knots and axes that are worth their bytes.
import type { Example } from '../../core/example.ts';
import { mean, standardDeviation } from '../../core/statistics.ts';
import { tally } from '../../data/counting.ts';
import { type Axis, type LearnedSpace, segmentOf, shareOf } from '../../engine/learned-space.ts';
import { anchorOf } from './axes.ts';

const MOST_ROWS = 1500;
/** A knot or an axis goes whatever the room, if that moves the points by less than this share of their variance. */
const NEGLIGIBLE = 2e-5;

/** In bytes. */
export interface Prices {
  knot: number;
  axis: number;
  /** What an axis adds to all the vectors together. */
  inVectors: number;
}

const heightAt = ({ knots, heights }: Omit<Axis, 'feature'>, value: number) => {
  const k = segmentOf(knots, value);
  return heights[k] + shareOf(knots, k, value) * (heights[k + 1] - heights[k]);
};

/** An axis as it is thinned, with what its next cut would cost. */
class ThinAxis {
  axis: Axis;
  readonly variance: number;
  /** Without a knot, it is the whole axis that goes. `loss` is the mean squared distance by which the points move. */
  next: { knot?: number; loss: number } = { loss: 0 };
  /** The different values of the sample, their shares of it, and their heights before any cut. */
  private readonly points: { value: number; share: number; height: number }[];
  private readonly gain: number;
  readonly spread: number;

  constructor(axis: Axis, values: number[], gain: number) {
    this.axis = axis;
    this.gain = gain;
    this.points = Array.from(tally(values), ([value, count]) => ({
      value,
      share: count / values.length,
      height: heightAt(axis, value),
    }));
    this.spread = standardDeviation(values.map((value) => heightAt(axis, value)));
    this.variance = gain * this.spread ** 2;
    this.look();
  }

  cut(knot: number): void {
    const others = (_: number, k: number) => k !== knot;
    this.axis = {
      ...this.axis,
      knots: this.axis.knots.filter(others),
      heights: this.axis.heights.filter(others),
    };
    this.look();
  }

  private look(): void {
    const { knots, heights } = this.axis;
    if (knots.length === 2) return void (this.next = { loss: this.variance });
    const losses = new Float64Array(knots.length);
    for (const { value, share, height } of this.points) {
      const [segment, now] = [segmentOf(knots, value), heightAt(this.axis, value)];
      for (const k of [segment, segment + 1]) {
        const [a, b] = [k ? k - 1 : 1, k < knots.length - 1 ? k + 1 : k - 1];
        const along = a === b ? 0 : Math.min(1, Math.max(0, (value - knots[a]) / (knots[b] - knots[a])));
        losses[k] +=
          share * ((heights[a] + along * (heights[b] - heights[a]) - height) ** 2 - (now - height) ** 2);
      }
    }
    losses[anchorOf(knots)] = Infinity;
    const least = Math.min(...losses);
    this.next = { knot: losses.indexOf(least), loss: this.gain * least };
  }
}

/** Cuts what costs least for the bytes that it frees, until the rest `fits`. The curves are scaled to start a descent. */
export function thinnedAxes(
  { axes, directions }: LearnedSpace,
  sample: readonly Example[],
  prices: Prices,
  fits: (bytes: number, axes: number) => boolean,
): Axis[] {
  const rows = sample.slice(0, MOST_ROWS);
  const columns = new Map(axes.map(({ feature }) => [feature, new Array<number>(rows.length).fill(0)]));
  rows.forEach(({ indices, values }, row) =>
    indices.forEach((feature, at) => columns.get(feature)?.fill(values[at], row, row + 1)),
  );
  const gainOf = (at: number) => directions.at(at)?.reduce((total, entry) => total + entry ** 2, 0) ?? 1;
  const left = axes.map((axis, at) => new ThinAxis(axis, columns.get(axis.feature) ?? [], gainOf(at)));
  const total = left.length * mean(left.map(({ variance }) => variance));
  const bytesOf = ({ axis }: ThinAxis) => prices.axis + prices.knot * axis.knots.length;
  for (let bytes = left.reduce((all, own) => all + bytesOf(own), 0); ;) {
    const cuts: { own: ThinAxis; knot?: number; loss: number; freed: number; saved: number }[] = [];
    for (const own of left) {
      const freed = bytesOf(own);
      if (own.next.knot !== undefined)
        cuts.push({ own, ...own.next, freed: prices.knot, saved: prices.knot });
      if (left.length > 1) cuts.push({ own, loss: own.variance, freed, saved: freed + prices.inVectors });
    }
    if (!cuts.length) break;
    const { own, knot, loss, freed } = cuts.reduce((a, b) => (b.loss / b.saved < a.loss / a.saved ? b : a));
    if (loss > NEGLIGIBLE * total && fits(bytes, left.length)) break;
    if (knot === undefined) left.splice(left.indexOf(own), 1);
    else own.cut(knot);
    bytes -= freed;
  }
  // Normal scores have a deviation of 1, and a rare category must not be blown up to that.
  return left.map(({ axis, spread }) => {
    const size = Math.max(
      spread,
      (Math.max(...axis.heights) - Math.min(...axis.heights)) / (axis.knots.length > 2 ? 6 : 1.4),
    );
    return { ...axis, heights: axis.heights.map((height) => height / (size || 1)) };
  });
}
