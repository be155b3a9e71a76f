import type { Example } from '../../core/example.ts';
import type { Engine } from '../../engine/engine.ts';
import { type Axis, segmentOf, shareOf } from '../../engine/learned-space.ts';
import { anchorOf } from './axes.ts';
import { Parameter } from './parameter.ts';

/** A value of a row in the batch, found on its feature's curve. */
export interface Cell {
  row: number;
  axis: number;
  /** It lies this share of the way from this knot to the next. The knots of all the axes are numbered through. */
  knot: number;
  share: number;
  height: number;
  /** The loss's derivative by the height, which the next layer fills in. */
  slope: number;
}

/**
 * Each feature's curve as it is learned. A segment's rise is its first one times e^stretch, which can sharpen into a
 * tree's split. A knot's height also has a bump added, which can set a single value apart.
 */
export class Curves {
  readonly stretches: Parameter;
  readonly bumps: Parameter;
  /** The batch's cells come first. The objects are used again, since a step would otherwise make thousands. */
  readonly cells: Cell[] = [];
  cellCount = 0;
  private readonly axes: readonly Axis[];
  /** By feature. It has holes, and is several times faster than a map while they are few. */
  private readonly positions: (number | undefined)[] = [];
  private readonly firstKnots: number[];
  /** The axes with more than one segment. Another's only freedom is its scale, which the network learns. */
  private readonly bent: { first: number; anchor: number; last: number }[];
  private readonly firstRises: Float64Array;
  private readonly rises: Float64Array;
  private readonly heights: Float64Array;
  private readonly slopes: Float64Array;

  constructor(engine: Engine, axes: readonly Axis[]) {
    let count = 0;
    this.axes = axes;
    axes.forEach(({ feature }, position) => (this.positions[feature] = position));
    this.firstKnots = axes.map(({ knots }) => (count += knots.length) - knots.length);
    this.bent = axes.flatMap(({ knots }, position) => {
      const first = this.firstKnots[position];
      return knots.length > 2
        ? [{ first, anchor: first + anchorOf(knots), last: first + knots.length - 1 }]
        : [];
    });
    this.stretches = new Parameter(engine, 1, count);
    this.bumps = new Parameter(engine, 1, count);
    this.heights = Float64Array.from(axes.flatMap(({ heights }) => [...heights]));
    this.firstRises = this.heights.map((height, k) => this.heights[k + 1] - height);
    this.rises = this.firstRises.slice();
    this.slopes = new Float64Array(count);
  }

  /** Brings the heights up to date with the parameters. */
  refresh(): void {
    const { heights, rises, firstRises } = this;
    const [stretches, bumps] = [this.stretches.data, this.bumps.data];
    for (const { first, anchor, last } of this.bent) {
      for (let k = first; k < last; k++) rises[k] = firstRises[k] * Math.exp(stretches[k]);
      for (let k = anchor + 1, sum = 0; k <= last; k++) heights[k] = (sum += rises[k - 1]) + bumps[k];
      for (let k = anchor - 1, sum = 0; k >= first; k--) heights[k] = (sum -= rises[k]) + bumps[k];
    }
  }

  forward(batch: readonly Example[]): void {
    const { cells, heights, positions, axes, firstKnots } = this;
    let count = 0;
    for (let row = 0; row < batch.length; row++) {
      const { indices, values } = batch[row];
      for (let at = 0; at < indices.length; at++) {
        const axis = positions[indices[at]];
        if (axis === undefined) continue;
        const { knots } = axes[axis];
        const segment = segmentOf(knots, values[at]);
        const cell = (cells[count++] ??= { row, axis, knot: 0, share: NaN, height: NaN, slope: NaN });
        const knot = firstKnots[axis] + segment;
        cell.row = row;
        cell.axis = axis;
        cell.knot = knot;
        cell.share = shareOf(knots, segment, values[at]);
        cell.height = heights[knot] + cell.share * (heights[knot + 1] - heights[knot]);
      }
    }
    this.cellCount = count;
  }

  /** From the cells' slopes to the gradients. `bumpPrice` is that of an L1 penalty. */
  backward(bumpPrice: number): void {
    const { cells, rises, slopes } = this;
    const [byStretch, byBump, bumps] = [
      this.stretches.gradient.data,
      this.bumps.gradient.data,
      this.bumps.data,
    ];
    slopes.fill(0);
    for (let at = 0; at < this.cellCount; at++) {
      const { knot, share, slope } = cells[at];
      slopes[knot] += slope * (1 - share);
      slopes[knot + 1] += slope * share;
    }
    for (const { first, anchor, last } of this.bent) {
      // A segment lifts every knot that is further from the anchor.
      for (let k = last, sum = 0; k > anchor; k--) byStretch[k - 1] = (sum += slopes[k]) * rises[k - 1];
      for (let k = first, sum = 0; k < anchor; k++) byStretch[k] = (sum -= slopes[k]) * rises[k];
      for (let k = first; k <= last; k++)
        if (k !== anchor) byBump[k] = slopes[k] + bumpPrice * Math.sign(bumps[k]);
    }
  }

  /** The curves as they are now. */
  learned(): Axis[] {
    return this.axes.map(({ feature, knots }, position) => {
      const first = this.firstKnots[position];
      return { feature, knots, heights: this.heights.slice(first, first + knots.length) };
    });
  }
}
