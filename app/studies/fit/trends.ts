// A kernel model levels off where its training rows end. Where a column's effect is a straight line, a trend takes it on.
import {
  type Example,
  featureOf,
  fromEntries,
  type LabelledExample,
  valuesByIndex,
} from '../../core/example.ts';
import { mean, standardDeviation, sum } from '../../core/statistics.ts';
import { featureMap, isWide } from '../../data/encoding/features.ts';
import { scaled, unscaled } from '../../data/encoding/transform.ts';
import type { Trend } from '../../models/number-head.ts';
import { LoadedPredictor, type Predictor } from '../../models/predictor.ts';

/** The effect is averaged over this many rows, at this many values of the column. */
const [PROBE_ROWS, PROBE_VALUES] = [24, 13];
const MOST_COLUMNS = 40;
/** A column with fewer values is a code or a flag. */
const FEWEST_VALUES = 4;
/** A line must explain this share of the effect's variance, over the column's range or over its outer half. */
const STRAIGHTNESS = 0.9;
/** Over the range, it must move the prediction by this share of the usual difference between predictions. */
const LEAST_RISE = 0.2;
/** It goes on for this many ranges, so that a wild cell in new data does bounded harm. */
const REACH = 4;

/** Undefined unless the points lie near a line. */
function slopeOf(x: number[], y: number[]): number | undefined {
  const [meanX, meanY] = [mean(x), mean(y)];
  const covariance = sum(x.map((own, i) => (own - meanX) * (y[i] - meanY))) / (x.length - 1);
  const [spreadX, spreadY] = [standardDeviation(x), standardDeviation(y)];
  return (covariance / spreadX / spreadY) ** 2 >= STRAIGHTNESS ? covariance / spreadX ** 2 : undefined;
}

/** The rows are those that it was trained on, in a random order. */
export function* findTrends(
  predictor: Predictor,
  rows: readonly LabelledExample[],
): Generator<void, Trend[]> {
  const features = isWide(predictor.encoding)
    ? []
    : featureMap(predictor.encoding).filter(
        ({ category, aspect, term }) => category === null && !aspect && !term,
      );
  if (features.length > MOST_COLUMNS) return [];
  const loaded = new LoadedPredictor(predictor);
  const predict = (examples: readonly Example[]) => loaded.predict(examples).map(({ label }) => label);
  const probes = rows.slice(0, PROBE_ROWS);
  const leastRise = LEAST_RISE * standardDeviation(predict(rows.slice(0, 10 * PROBE_ROWS)));
  const trends: Trend[] = [];
  for (const feature of features) {
    yield;
    const seen = Float64Array.from(new Set(rows.map((row) => featureOf(row, feature.index)))).sort();
    if (seen.length < FEWEST_VALUES) continue;
    const [low, high] = [seen[0], seen[seen.length - 1]].map((end) => unscaled(feature, end));
    const x = Array.from({ length: PROBE_VALUES }, (_, i) => low + ((high - low) * i) / (PROBE_VALUES - 1));
    const y = x.map((at) =>
      mean(
        predict(probes.map((row) => fromEntries(valuesByIndex(row).set(feature.index, scaled(feature, at))))),
      ),
    );
    const half = PROBE_VALUES >> 1;
    const [down, up] = [[0, half + 1], [half]].map((part) => {
      const slope = slopeOf(x.slice(...part), y.slice(...part)) ?? slopeOf(x, y) ?? 0;
      return Math.abs(slope) * (high - low) > leastRise ? slope : 0;
    });
    if (!down && !up) continue;
    // The feature is straight in the column's unit only between the points of its own curve.
    const [from, to] = [low - REACH * (high - low), high + REACH * (high - low)];
    const bends =
      feature.curve?.values.filter((at) => (at > from && at < low) || (at > high && at < to)) ?? [];
    const places = [from, low, high, to, ...bends].sort((a, b) => a - b);
    const points = new Map(
      places.map((at) => [scaled(feature, at), down * Math.min(0, at - low) + up * Math.max(0, at - high)]),
    );
    trends.push({ feature: feature.index, values: [...points.keys()], heights: [...points.values()] });
  }
  return trends;
}
