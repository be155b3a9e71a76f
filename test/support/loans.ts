import { Random } from '../../app/core/random.ts';

/** A table in which about one loan in twenty goes bad, more often at a high rate and a short term. */
export function loans(rows, seed) {
  const random = new Random(seed);
  const lines = Array.from({ length: rows }, () => {
    const [rate, income, term] = [random.normal(), random.normal(), random.below(2)];
    const isBad = random.next() < 1 / (1 + Math.exp(3.4 - 1.1 * rate + 0.5 * income + 0.5 * term));
    return [
      (12 + 3 * rate).toFixed(2),
      Math.round(60_000 + 12_000 * income),
      ['short', 'long'][term],
      isBad ? 'bad' : 'good',
    ].join(',');
  });
  return ['rate,income,term,outcome', ...lines, ''].join('\n');
}
