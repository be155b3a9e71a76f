// A run's history, thinned so that its cost does not grow with the stream.

export const CURVE_COLUMNS = ['examples', 'mistakes', 'size', 'bytes'] as const;
type Column = (typeof CURVE_COLUMNS)[number];

/** Counts are cumulative. Curves of equal length have their points at the same examples. */
export type Curve = Record<Column, number[]>;
export type CurvePoint = Record<Column, number>;

const MAX_EVEN_POINTS = 256;

export const emptyCurve = (): Curve => ({ examples: [], mistakes: [], size: [], bytes: [] });

function powerOfTwoBelow(value: number): number {
  return 2 ** Math.max(0, Math.floor(Math.log2(value)));
}

const evenSpacing = (length: number) => powerOfTwoBelow((2 * (length - 1)) / MAX_EVEN_POINTS);

/** Points stand evenly, and closer together early on, where a logarithmic axis needs four for each doubling. */
function isKept(at: number, spacing: number): boolean {
  return at % spacing === 0 || at % powerOfTwoBelow(at / 4) === 0;
}

/** The number of examples at which the next point is due. */
export function nextMark(examples: number): number {
  const spacing = evenSpacing(examples + 1);
  return (Math.floor(examples / spacing) + 1) * spacing;
}

/** Gives the curve a new end, and takes out the points that a curve of that length does not keep. */
export function extendCurve(curve: Curve, end: CurvePoint): Curve {
  const spacing = evenSpacing(end.examples);
  const last = curve.examples.at(-1) ?? 0;
  // Only the earlier end can be out of place, unless the spacing has grown since.
  const first = spacing === evenSpacing(last) ? Math.max(0, curve.examples.length - 1) : 0;
  const kept = curve.examples.slice(first).map((at) => at < end.examples && isKept(at, spacing));
  for (const column of CURVE_COLUMNS) {
    const values = curve[column];
    values.push(...values.splice(first).filter((_, i) => kept[i]), end[column]);
  }
  return curve;
}

/** At each point, the mistake rate over about the last `window` examples. */
export function recentMistakeRates({ examples, mistakes }: Curve, window: number): number[] {
  let from = -1;
  return examples.map((at, i) => {
    while (from + 1 < i && at - examples[from + 1] >= window) from++;
    return (mistakes[i] - (mistakes[from] ?? 0)) / (at - (examples[from] ?? 0));
  });
}

/** A window that is short beside the stream, yet holds enough examples for a steady rate. */
export function defaultWindow(examples: number): number {
  return Math.max(32, powerOfTwoBelow(examples / 25));
}
