import { expect, test } from 'vitest';
import { scaleOptions } from '../../app/charts/axes.ts';

test.each([
  ['count', true, 1, 300, [1, 2, 5, 10, 20, 50, 100, 200]],
  ['count', true, 95, 135, [95, 100, 105, 110, 115, 120, 125, 130, 135]],
  ['percent', true, 0.145, 0.195, [0.15, 0.16, 0.17, 0.18, 0.19]],
  ['bytes', false, 0, 5000, [0, 1024, 2048, 3072, 4096]],
])('an axis of %s (log: %s) from %d to %d has round ticks', (unit, log, min, max, expected) => {
  const scale = { min, max, ticks: [] };
  scaleOptions({ title: '', unit, log }, 'light').afterBuildTicks(scale);
  expect(scale.ticks.map(({ value }) => value)).toEqual(expected.map((value) => expect.closeTo(value, 12)));
});
