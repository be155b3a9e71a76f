// The lowering's features and steps inside the graph. Every tensor here has a row for each example.
import type { Curve, FeatureSource, PointStep } from '../lowering.ts';
import type { Graph, Tensor } from './graph.ts';
import { entriesOf, multiply } from './matrix.ts';

/** Each column through its curve. All curves lie end to end in one list, and a bisection finds each cell's segment. */
export function through(graph: Graph, raw: Tensor, curves: (Curve | null)[]): Tensor {
  const [values, scores, slopes, firsts, lasts]: number[][] = [[], [], [], [], []];
  let longest = 0;
  for (const curve of curves) {
    const { xs, ys } = curve ?? { xs: [0], ys: [0] };
    firsts.push(values.length);
    values.push(...xs);
    scores.push(...ys);
    slopes.push(...xs.slice(1).map((x, at) => (ys[at + 1] - ys[at]) / (x - xs[at])), curve ? 0 : 1);
    lasts.push(values.length - 1);
    longest = Math.max(longest, xs.length);
  }
  const x = graph.apply('Max', [raw, graph.doubles(curves.map((curve) => curve?.xs[0] ?? -Infinity))]);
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

export function applyStep(graph: Graph, x: Tensor, step: PointStep): Tensor {
  if (step.op === 'curves') return through(graph, x, step.curves);
  if (step.op === 'mix') return multiply(graph, x, entriesOf(step.matrix));
  if (step.op === 'scale')
    return graph.apply('Mul', [
      graph.apply('Sub', [x, graph.doubles(step.offsets)]),
      graph.doubles(step.factors),
    ]);
  const steps = graph.apply('Floor', [graph.apply('Add', [graph.apply('Div', [x, step.step]), 0.5])]);
  return graph.apply('Mul', [steps, step.step]);
}

/** ONNX Runtime has a sine in float64, but not every version has a cosine. */
const cosine = (graph: Graph, angle: Tensor) =>
  graph.apply('Sin', [graph.apply('Add', [angle, Math.PI / 2])]);

export const waves = (graph: Graph, x: Tensor) =>
  graph.apply('Concat', [cosine(graph, x), graph.apply('Sin', [x])], { axis: 1 });

function aspectOf(graph: Graph, step: Extract<FeatureSource, { aspect: string }>, x: Tensor): Tensor {
  const isMissing = graph.apply('IsNaN', [x]);
  if (step.op === 'isMissing') return graph.indicator(isMissing);
  const { shape, period, shift } = step;
  const days = graph.apply('Add', [x, shift]);
  const periods = graph.apply('Floor', [graph.apply('Div', [days, period])]);
  const phase = graph.apply('Sub', [days, graph.apply('Mul', [periods, period])]);
  if (shape === 'first day') return graph.indicator(graph.apply('Less', [phase, 1]));
  const angle = graph.apply('Mul', [phase, (2 * Math.PI) / period]);
  return graph.apply('Where', [
    isMissing,
    0,
    shape === 'sine' ? graph.apply('Sin', [angle]) : cosine(graph, angle),
  ]);
}

/** From unscaled cells with NaN for a gap, where a category is 1 or 0 already. `placeOf` gives a source's column among them. */
export function featuresFrom(
  graph: Graph,
  cells: Tensor,
  placeOf: (source: FeatureSource) => number | undefined,
) {
  return (sources: FeatureSource[]): Tensor => {
    const places = sources.map((source) => placeOf(source));
    const raw = graph.columns(
      cells,
      places.map((place) => place ?? 0),
    );
    // The feature that pads an empty model is 0.
    if (places[0] === undefined) return graph.indicator(graph.apply('Less', [raw, raw]));
    const fills = graph.doubles(sources.map((source) => (source.op === 'value' ? source.fill : 0)));
    const parts = [graph.apply('Where', [graph.apply('IsNaN', [raw]), fills, raw])];
    const order = sources.map((source, at) =>
      'aspect' in source
        ? sources.length + parts.push(aspectOf(graph, source, graph.columns(raw, [at]))) - 2
        : at,
    );
    return parts.length === 1 ? parts[0] : graph.columns(graph.apply('Concat', parts, { axis: 1 }), order);
  };
}
