// The encoding of numbers and dates inside the graph. Every tensor here has a row for each example.
import { cycleOf } from '../../../data/encoding/aspects.ts';
import type { Feature } from '../../../data/encoding.ts';
import { isIdentity, type Transform } from '../../../data/encoding/transform.ts';
import type { Graph, Tensor } from './graph.ts';

/** Each column through its curve. All curves lie end to end in one list, and a bisection finds each cell's segment. */
function applyCurves(graph: Graph, raw: Tensor, transforms: Transform[]): Tensor {
  const [values, scores, slopes, firsts, lasts]: number[][] = [[], [], [], [], []];
  let longest = 0;
  for (const { curve } of transforms) {
    const { values: xs, scores: ys } = curve ?? { values: [0], scores: [0] };
    firsts.push(values.length);
    values.push(...xs);
    scores.push(...ys);
    slopes.push(...xs.slice(1).map((x, at) => (ys[at + 1] - ys[at]) / (x - xs[at])), curve ? 0 : 1);
    lasts.push(values.length - 1);
    longest = Math.max(longest, xs.length);
  }
  const lowest = graph.doubles(transforms.map(({ curve }) => curve?.values[0] ?? -Infinity));
  const x = graph.apply('Max', [raw, lowest]);
  const [knots, last] = [graph.doubles(values), graph.integers(lasts)];
  let segment = graph.integers(firsts);
  for (let step = 2 ** Math.floor(Math.log2(longest)); step >= 1; step /= 2) {
    const next = graph.apply('Min', [graph.apply('Add', [segment, graph.integers([step])]), last]);
    const isBefore = graph.apply('Less', [x, graph.apply('Gather', [knots, next])]);
    segment = graph.apply('Where', [isBefore, segment, next]);
  }
  const own = (list: Tensor) => graph.apply('Gather', [list, segment]);
  const rise = graph.apply('Mul', [graph.apply('Sub', [x, own(knots)]), own(graph.doubles(slopes))]);
  return graph.apply('Add', [own(graph.doubles(scores)), rise]);
}

export function scale(graph: Graph, raw: Tensor, transforms: Transform[]): Tensor {
  if (transforms.every(isIdentity)) return raw;
  const curved = transforms.some(({ curve }) => curve) ? applyCurves(graph, raw, transforms) : raw;
  const shifted = graph.apply('Sub', [curved, graph.doubles(transforms.map(({ offset }) => offset))]);
  return graph.apply('Mul', [shifted, graph.doubles(transforms.map(({ factor }) => factor))]);
}

/** Computes the same values as `aspectReader`. */
function aspectOf(graph: Graph, aspect: NonNullable<Feature['aspect']>, x: Tensor): Tensor {
  const isMissing = graph.apply('IsNaN', [x]);
  if (aspect === 'missing') return graph.indicator(isMissing);
  const { shape, period, shift } = cycleOf(aspect);
  const days = graph.apply('Add', [x, shift]);
  const periods = graph.apply('Floor', [graph.apply('Div', [days, period])]);
  const phase = graph.apply('Sub', [days, graph.apply('Mul', [periods, period])]);
  if (shape === 'first day') return graph.indicator(graph.apply('Less', [phase, 1]));
  // ONNX Runtime has a sine in float64, but not every version has a cosine.
  const angle = graph.apply('Mul', [phase, (2 * Math.PI) / period]);
  const wave = graph.apply('Sin', [graph.apply('Add', [angle, shape === 'sine' ? 0 : Math.PI / 2])]);
  return graph.apply('Where', [isMissing, 0, wave]);
}

/** A table's features, from unscaled cells with a column for each feature that is not an aspect, and NaN for a gap. */
export function encodeCells(graph: Graph, raw: Tensor, features: Feature[]) {
  const given = features.filter(({ aspect }) => !aspect);
  const fills = graph.doubles(given.map(({ fill }) => fill));
  const parts = [scale(graph, graph.apply('Where', [graph.apply('IsNaN', [raw]), fills, raw]), given)];
  const indices = given.map(({ index }) => index);
  for (const { aspect, column, index } of features) {
    if (!aspect) continue;
    const source = given.findIndex((feature) => feature.column === column);
    parts.push(aspectOf(graph, aspect, graph.columns(raw, [source])));
    indices.push(index);
  }
  return { x: graph.apply('Concat', parts, { axis: 1 }), indices };
}
