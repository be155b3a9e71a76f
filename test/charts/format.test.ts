import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  formatBytes,
  formatCount,
  formatNumber,
  formatPercent,
  formatSeconds,
  formatSpread,
  shorten,
} from '../../app/core/format.ts';

test.each([
  [formatCount(11570.6), '11,571'],
  [formatPercent(0.15012), '15.01%'],
  [formatNumber(0.1 + 0.2), '0.3'],
  [formatNumber(1.5e-7), '1.5e-7'],
  [formatBytes(0), '0 B'],
  [formatBytes(1536), '1.5 KiB'],
  [formatBytes(2 ** 31), '2 GiB'],
  [formatSeconds(0.01234), '12.3 ms'],
  [formatSeconds(0.9999), '1 s'],
  [formatSeconds(59.7), '1 min 0 s'],
  [formatSeconds(7199), '2 h 0 min'],
  [formatSpread({ mean: 0.2, sd: 0.01 }, formatPercent), '20.00% ± 1.00%'],
  [formatSpread({ mean: 200, sd: 0 }, formatCount), '200'],
  [formatSpread(null, formatCount), '–'],
])('%s is %s', (formatted, expected) => expect(formatted).toBe(expected));

test('a shortened name keeps both ends', () => {
  expect(shorten('measurements of the second week, part 7', 21)).toBe('measurements … part 7');
});

test('a shortened name fits, on one line, with no letter cut in two', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 60, size: 'max' }), (name) => {
      const short = shorten(name, 12);
      return [...short].length <= 12 && short.isWellFormed() && !short.includes('\n');
    }),
  );
});
