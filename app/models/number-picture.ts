// What an experiment's page shows of a model of a number, in place of decision regions.
import { type Example, featureOf, type LabelledExample } from '../core/example.ts';
import { featureMap, isWide } from '../data/encoding/features.ts';
import { scaled, unscaled } from '../data/encoding/transform.ts';
import { NumberPoints } from './number-evaluation.ts';
import type { NumberHead } from './number-head.ts';
import { LoadedPredictor, type Predictor } from './predictor.ts';
import { shownCases } from './regions.ts';
import type { NumberPicture } from './views.ts';

const CURVE_POINTS = 200;
/** The curve goes on past the rows by this share of their range. */
const PADDING = 0.05;

function curveOf(
  predictor: Predictor,
  loaded: LoadedPredictor,
  rows: readonly LabelledExample[],
): NumberPicture['curve'] {
  const [feature, ...others] = featureMap(predictor.encoding);
  if (!feature || others.length || isWide(predictor.encoding)) return null;
  const placeOf = (x: Example) => unscaled(feature, featureOf(x, feature.index));
  const places = rows.map(placeOf);
  const [low, high] = [Math.min(...places), Math.max(...places)];
  const x = Array.from(
    { length: CURVE_POINTS + 1 },
    (_, i) => low + (high - low) * (((1 + 2 * PADDING) * i) / CURVE_POINTS - PADDING),
  );
  const indices = Int32Array.of(feature.index);
  const points = loaded
    .predict(x.map((at) => ({ indices, values: Float64Array.of(scaled(feature, at)), line: 0 })))
    .map(({ label, interval: [low, high] = [label, label] }) => ({ predicted: label, low, high }));
  const shown = shownCases(predictor.hypothesis);
  return {
    ...{ title: feature.name, x, points },
    examples: { x: places, y: rows.map(({ label }) => label) },
    vectors: { x: shown.map(placeOf), y: loaded.predict(shown).map(({ label }) => label) },
  };
}

export function numberPictureOf(
  predictor: Predictor,
  head: NumberHead,
  rows: readonly LabelledExample[],
  isHeldOut: boolean,
): NumberPicture {
  const [loaded, points] = [new LoadedPredictor(predictor), new NumberPoints()];
  loaded.predict(rows).forEach((prediction, i) => points.add(rows[i].label, prediction));
  return { numbers: points.view(predictor, head), isHeldOut, curve: curveOf(predictor, loaded, rows) };
}
