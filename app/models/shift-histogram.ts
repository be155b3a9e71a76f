import { mean, sum } from '../core/statistics.ts';
import { isText, type TextColumn } from '../data/columns/text.ts';
import { tally } from '../data/counting.ts';
import type { Summary, UsedColumn } from '../data/encoding/schema.ts';
import { valuesLike } from '../data/encoding/summary.ts';

const DRAWN_VALUES = 1000;
const SHOWN_CATEGORIES = 10;
/** So that a few far values do not squeeze the others into one bin, this share of each side goes into the end bins. */
const TAIL = 0.02;

/** The shares of the training rows and of the new ones. */
export interface ShiftBin {
  name: string;
  before: number;
  after: number;
}

/** `cells` are a sample of the new values, where -1 is a new category, and a text is the share of its words that are new. */
export function shiftHistogram(used: UsedColumn, summary: Summary, cells: number[]): ShiftBin[] {
  const present = cells.filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
  const before = summary.missing / (summary.missing + sum(summary.counts));
  const after = 1 - present.length / cells.length;
  const bins = (
    isText(used.column)
      ? wordBins(used.column, present)
      : (summary.edges ? quantityBins : categoryBins)(used, summary, present)
  ).map((bin) => ({
    name: bin.name,
    before: bin.before * (1 - before) || 0,
    after: bin.after * (1 - after) || 0,
  }));
  return before + after > 0 ? [...bins, { name: 'missing', before, after }] : bins;
}

const wordBins = ({ unknownShare }: TextColumn, present: number[]): ShiftBin[] => [
  { name: 'known words', before: 1 - unknownShare, after: 1 - mean(present) },
  { name: 'new words', before: unknownShare, after: mean(present) },
];

function quantityBins({ type, column }: UsedColumn, summary: Summary, present: number[]): ShiftBin[] {
  const sides = [valuesLike(summary, DRAWN_VALUES), present];
  const ends = sides.flatMap((values) =>
    values.length > 0 ? [TAIL, 1 - TAIL].map((share) => values[Math.floor(share * values.length)]) : [],
  );
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const [old, own] = sides.map((values) => values.map((value) => Math.min(high, Math.max(low, value))));
  // Counting one side twice keeps the bins of both together, and tells that side's part in each.
  const [both, withOwn] = [[], own].map((again) => type.histogram([...old, ...own, ...again], column));
  return both.map(({ name, count }, at) => {
    const ofOwn = withOwn[at].count - count;
    return { name, before: (count - ofOwn) / old.length, after: ofOwn / own.length };
  });
}

function categoryBins({ type, column }: UsedColumn, { counts }: Summary, present: number[]): ShiftBin[] {
  const [total, own] = [sum(counts), tally(present)];
  const shareOf = (position: number) => (own.get(position) ?? 0) / present.length || 0;
  const bins = counts
    .map((count, at) => ({ name: type.text(at, column), before: count / total, after: shareOf(at) }))
    .sort((a, b) => Math.max(b.before, b.after) - Math.max(a.before, a.after));
  const others = bins.splice(SHOWN_CATEGORIES);
  const [before, after] = (['before', 'after'] as const).map((side) => sum(others.map((bin) => bin[side])));
  return [
    ...bins,
    ...(others.length > 0 ? [{ name: 'others', before, after }] : []),
    ...(own.has(-1) ? [{ name: 'new', before: 0, after: shareOf(-1) }] : []),
  ];
}
