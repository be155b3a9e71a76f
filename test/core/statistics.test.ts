import { describe, expect, it } from 'vitest';
import { pairedTest } from '../../app/core/paired-test.ts';
import { mean, standardDeviation } from '../../app/core/statistics.ts';

describe('statistics', () => {
  it('gives the mean and the spread of a sample', () => {
    expect([mean([1, 3, 8]), standardDeviation([1, 3, 5]), standardDeviation([7])]).toEqual([4, 2, 0]);
  });

  it.each([
    [1, 12.7062],
    [2, 4.3027],
    [3, 3.1824],
    [4, 2.7764],
    [9, 2.2622],
    [30, 2.0423],
    [1000, 1.9623],
  ])("has Student's 5%% point for %i degrees of freedom", (freedom, critical) => {
    const a = Array.from({ length: freedom + 1 }, (_, i) => Math.sin(i));
    const against = (level) =>
      pairedTest(
        a,
        a.map(() => level),
      );
    const { difference, low, high } = against(0);
    const standardError = standardDeviation(a) / Math.sqrt(a.length);
    expect((high - difference) / standardError).toBeCloseTo(critical, 4);
    for (const end of [low, high]) expect(against(end).p).toBeCloseTo(0.05, 7);
  });

  it('widens the test for folds that share training rows', () => {
    const [a, b] = [
      [0.12, 0.15, 0.11, 0.14, 0.16],
      [0.1, 0.12, 0.11, 0.1, 0.13],
    ];
    // From SciPy's ttest_rel, and from its t distribution with the variance times 1/5 + 1/4.
    expect(pairedTest(a, b)).toMatchObject({
      p: expect.closeTo(0.0240435, 6),
      low: expect.closeTo(0.0051692, 6),
    });
    expect(pairedTest(a, b, 1 / 4)).toMatchObject({
      p: expect.closeTo(0.0777416, 6),
      low: expect.closeTo(-0.0042462, 6),
    });
  });

  it('is sure of a constant difference, and of nothing from one pair', () => {
    expect(pairedTest([2, 3], [1, 2])).toEqual({ difference: 1, low: 1, high: 1, p: 0 });
    expect(pairedTest([2, 3], [2, 3])).toEqual({ difference: 0, low: 0, high: 0, p: 1 });
    expect(pairedTest([2], [1])).toEqual({ difference: 1, low: -Infinity, high: Infinity, p: 1 });
  });
});
