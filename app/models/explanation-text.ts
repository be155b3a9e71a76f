// An explanation in words, the same in the window and in the terminal.
import { formatNumber, formatPercent } from '../core/format.ts';
import { sum } from '../core/statistics.ts';
import { counted, quote } from '../data/wording.ts';
import type { Explanation } from './views.ts';

const rounded = (value: number) => formatNumber(Number(value.toPrecision(3)));

export function influenceSummary({
  label,
  runnerUp,
  probabilities,
  level,
  typicalLevel,
  influences,
}: Explanation): string {
  if (influences.length === 0) return 'No column moves this prediction away from that for a typical row.';
  const [from, to] = [typicalLevel, level].map((value) =>
    probabilities ? formatPercent(value, 1) : rounded(value),
  );
  const subject = probabilities
    ? `The probability of ${quote(label)}`
    : `The lead of ${quote(label)} over ${quote(runnerUp)}`;
  return `${subject} is ${from} for a typical row, and ${to} here. These columns make the difference.`;
}

/** The strongest columns, and one row for all the others. */
export function influenceRows({ influences, probabilities }: Explanation, most: number) {
  const rest = influences.length > most ? influences.slice(most - 1) : [];
  const rows = influences
    .slice(0, influences.length - rest.length)
    .map((row) => ({ ...row, value: row.value || 'missing' }));
  if (rest.length > 0) {
    rows.push({
      column: counted(rest.length, 'other column'),
      value: '',
      typical: '',
      effect: sum(rest.map(({ effect }) => effect)),
    });
  }
  return rows.map((row) => {
    const size = Math.abs(row.effect);
    return {
      ...row,
      effectText: `${row.effect < 0 ? '−' : '+'}${probabilities ? `${(100 * size).toFixed(1)} points` : rounded(size)}`,
    };
  });
}
