import { describe, expect, it } from 'vitest';
import { mean, pairedTest, standardDeviation } from '../../app/core/statistics.ts';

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
    for (const end of [low, high]) expect(against(end).p).toBeCloseTo(0.05, 10);
  });

  it('is sure of a constant difference, and of nothing from one pair', () => {
    expect(pairedTest([2, 3], [1, 2])).toEqual({ difference: 1, low: 1, high: 1, p: expect.closeTo(0, 12) });
    expect(pairedTest([2, 3], [2, 3])).toEqual({ difference: 0, low: 0, high: 0, p: 1 });
    expect(pairedTest([2], [1])).toEqual({ difference: 1, low: -Infinity, high: Infinity, p: 1 });
  });
});
