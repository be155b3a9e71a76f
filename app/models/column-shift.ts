// Whether one column of new data has clearly moved from its training summary.
import { formatPercent } from '../core/format.ts';
import { evidenceOf, type Proportion, sum } from '../core/statistics.ts';
import { isText } from '../data/columns/text.ts';
import { countWhere } from '../data/counting.ts';
import type { Summary, UsedColumn } from '../data/encoding/schema.ts';
import { lowerBound } from '../data/encoding/transform.ts';
import { quote } from '../data/wording.ts';

/** The least change in a share of the rows that is worth a word, however sure it is. */
const LEAST_CHANGE = {
  range: 0.05,
  'new categories': 0.1,
  'new words': 0.15,
  missing: 0.1,
  distribution: 0.15,
};
/** The counts between a summary's edges come from a sample, which has at least about this many cells. */
const SAMPLED_CELLS = 1000;

export type ShiftCause = keyof typeof LEAST_CHANGE;

const shareOf = ([count, total]: Proportion) => count / total;
const percent = (part: Proportion) => formatPercent(shareOf(part), 0);

export class ColumnWatch {
  readonly used: UsedColumn;
  readonly summary: Summary;
  /** As in the summary, whose first bin also takes what lies below the range. */
  private readonly counts: number[];
  private present = 0;
  /** Values beyond the range, or new categories. */
  private outside = 0;
  private missing = 0;

  constructor(used: UsedColumn, summary: Summary) {
    this.used = used;
    this.summary = summary;
    this.counts = summary.counts.map(() => 0);
  }

  add(value: number): void {
    const { edges } = this.summary;
    if (Number.isNaN(value)) return void this.missing++;
    const bin = edges ? lowerBound(edges, value) : value;
    this.present++;
    if (bin >= 0 && bin < this.counts.length) this.counts[bin]++;
    if (edges ? value < edges[0] || bin === edges.length : bin < 0) this.outside++;
  }

  /**
   * The largest clear change in some share of the rows. Chance gives `needed` evidence with a probability of about
   * e^−needed, and a share that was picked among many needs more. The `sample` has new values in ascending order, or of
   * each text the share of its words that are new.
   */
  shift(needed: number, sample: Float64Array) {
    const { summary, counts } = this;
    const [old, own] = [sum(summary.counts), this.present];
    const found: { cause: ShiftCause; distance: number; description: string }[] = [];
    const test = (
      cause: ShiftCause,
      before: Proportion,
      after: Proportion,
      among: number,
      describe: () => string,
    ) => {
      const distance = Math.abs(shareOf(after) - shareOf(before));
      if (distance >= LEAST_CHANGE[cause] && evidenceOf(before, after) > needed + among)
        found.push({ cause, distance, description: describe() });
    };
    const compare = (
      cause: ShiftCause,
      before: Proportion,
      after: Proportion,
      among: number,
      what: () => string,
    ) =>
      test(
        cause,
        before,
        after,
        among,
        () => `${percent(after)} of its ${what()}, against ${percent(before)} in training`,
      );

    const gaps: [Proportion, Proportion] = [
      [summary.missing, summary.missing + old],
      [this.missing, this.missing + own],
    ];
    compare('missing', ...gaps, 0, () => 'cells are missing');
    const { type, column } = this.used;
    const { edges } = summary;
    const outside: Proportion = [this.outside, own];
    if (isText(column)) {
      // The words of one text are far from independent, so each text counts as one trial.
      const before: Proportion = [column.unknownShare * old, old];
      const after: Proportion = [sum([...sample]), sample.length];
      if (shareOf(after) > shareOf(before))
        compare('new words', before, after, 0, () => 'words are unknown to the model');
    } else if (edges) {
      const median = sample[sample.length >> 1];
      const name = (value: number) => type.histogram([value], column)[0].name;
      const range = () => `${name(edges[0])} to ${name(edges[edges.length - 1])}`;
      test(
        'range',
        [0, old],
        outside,
        0,
        () =>
          `${percent(outside)} of its values lie outside the training range of ${range()}${shareOf(outside) > 0.5 ? `, and its median is ${name(median)}` : ''}`,
      );
      const sampled = summary.isBinned ? Math.min(old, SAMPLED_CELLS) : old;
      let [oldAbove, ownAbove] = [old, own];
      for (const [at, edge] of edges.entries()) {
        [oldAbove, ownAbove] = [oldAbove - summary.counts[at], ownAbove - counts[at]];
        const before: Proportion = [(oldAbove / old) * sampled, sampled];
        compare(
          'distribution',
          before,
          [ownAbove, own],
          Math.log(edges.length),
          () => `values are above ${name(edge)}`,
        );
      }
    } else {
      // New categories come about as often as those that training saw just once (Good, 1953).
      const singles = countWhere(summary.counts, (count) => count === 1);
      if (shareOf(outside) > singles / old)
        test(
          'new categories',
          [singles, old],
          outside,
          0,
          () => `${percent(outside)} of its values are categories that training did not have`,
        );
      const risen: [Proportion, Proportion] = [
        [0, old],
        [0, own],
      ];
      for (const [at, count] of summary.counts.entries()) {
        compare(
          'distribution',
          [count, old],
          [counts[at], own],
          Math.log(counts.length),
          () => `values are ${quote(type.text(at, column))}`,
        );
        if (counts[at] / own > count / old)
          [risen[0][0], risen[1][0]] = [risen[0][0] + count, risen[1][0] + counts[at]];
      }
      if (found.length === 0)
        compare(
          'distribution',
          ...risen,
          counts.length * Math.LN2,
          () => 'values are in the categories that have grown',
        );
    }
    // Values that the model has never seen say the most, so they are named if they are a good part of the change.
    const distance = Math.max(...found.map((one) => one.distance));
    const named = found.find((one) => one.distance >= (one.cause === 'distribution' ? 1 : 0.5) * distance);
    return named && { ...named, distance };
  }
}
