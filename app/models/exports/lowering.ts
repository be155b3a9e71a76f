// A predictor as a short list of plain steps on arrays of numbers. Every export prints these in its own language:
// cells → features → steps → basis → weights → head.
import { InputError } from '../../core/errors.ts';
import { type Example, valuesByIndex } from '../../core/example.ts';
import { formatCount } from '../../core/format.ts';
import { classCount, type Rule, ruleOf } from '../../core/hypothesis.ts';
import { listedColumns, lowerColumn } from '../../data/encoding/features.ts';
import { type Encoding, isTable } from '../../data/encoding/schema.ts';
import { transformOf } from '../../data/encoding/sparse-rows.ts';
import type { Step } from '../../data/encoding/steps.ts';
import { IDENTITY, interpolate, scaled, type Transform, unscaled } from '../../data/encoding/transform.ts';
import { frequenciesOf } from '../../engine/fourier.ts';
import { gridStepOf, onGrid } from '../../engine/grid.ts';
import { isRadial, type Kernel } from '../../engine/kernel.ts';
import { LEARNED_SPACE, readEmbedding, UNIT_GAUSSIAN } from '../../engine/learned-space.ts';
import { reachOf } from '../band.ts';
import type { Calibration } from '../calibration.ts';
import { thresholdOf } from '../decision.ts';
import { fourier, readSpectrum } from '../embeddings/fourier.ts';
import type { Predictor } from '../predictor.ts';
import { checkSize, classNames } from './exportable.ts';
import { linearAsExpansion } from './plain-expansion.ts';

/** Random features have a frequency for each feature, and LIBSVM data can have any number of those. */
const MOST_FOURIER_FEATURES = 4096;

/** A column of the training table. One that the model does not use `takes` nothing. */
interface InputColumn {
  name: string;
  takes: 'number' | 'days' | 'text' | 'words' | 'nothing';
  categories: string[];
}

/** What makes one number of a cell. A cell is a number, a date in days since 1970, a category's position, a text's terms, or NaN. */
export type FeatureSource = { column: number } & (
  | { op: 'value'; fill: number }
  | { op: 'category' | 'term'; position: number }
  | Extract<Step, { aspect: string }>
);

/** Straight lines through one or more points whose `xs` ascend. It is level beyond the first and the last. */
export interface Curve {
  xs: number[];
  ys: number[];
}

/** Each row lists its entries that are not 0, by ascending column. */
export interface Matrix {
  width: number;
  rows: Pick<Example, 'indices' | 'values'>[];
}

/** From an array x to another. */
export type PointStep =
  /** xᵢ goes through curve i, or stays as it is if that is null. */
  | { op: 'curves'; curves: (Curve | null)[] }
  /** (xᵢ − offsetᵢ) · factorᵢ */
  | { op: 'scale'; offsets: number[]; factors: number[] }
  /** ⌊xᵢ/step + ½⌋ · step */
  | { op: 'round'; step: number }
  /** x·M */
  | { op: 'mix'; matrix: Matrix };

export type Basis =
  /**
   * The kernel's value of x with each row of `vectors`. With `countsRest`, the cells of LIBSVM data that feed no feature
   * add to the distance too, unscaled but rounded as the others are.
   */
  | { op: 'kernel'; kernel: Kernel; vectors: Matrix; countsRest: boolean }
  /** The cosine of every xᵢ, and then the sine of every xᵢ. */
  | { op: 'waves' };

export interface LoweredClasses {
  op: 'classes';
  names: string[];
  /** How the outputs speak for the classes: see `Rule`. */
  rule: Rule['decision'];
  calibration: Calibration | null;
  /** The class `positive` is named if its probability is at least this. Null where the likeliest is named. */
  threshold: { positive: number; from: number } | null;
}

/** The number is max(floor, curve(output) + Σ trend(its feature)). Its interval is max(floor, number − half) to number + half. */
export interface LoweredNumber {
  op: 'number';
  curve: Curve | null;
  trends: { source: FeatureSource; curve: Curve }[];
  floor: number | null;
  /** From the number to half the width of its interval, which holds that `share` of new rows. */
  half: Curve;
  share: number;
}

export interface Lowering {
  /** Of a table. For LIBSVM data it is empty, and cell i is the feature `sparse.first` + i, with 0 where a row has none. */
  columns: InputColumn[];
  sparse: { first: number; count: number } | null;
  features: FeatureSource[];
  steps: PointStep[];
  basis: Basis;
  /** The outputs are biases + basis · weights + x · linear, where x is what goes into the last step, a mix. */
  weights: Matrix;
  linear: Matrix | null;
  biases: number[];
  head: LoweredClasses | LoweredNumber;
}

/** The features that the steps take, and after them those of a number's trends. */
export const sourcesOf = ({ features, head }: Lowering) => [
  ...features,
  ...(head.op === 'number' ? head.trends.map(({ source }) => source) : []),
];

interface Feature {
  source: FeatureSource;
  transform: Transform;
}

/** The inputs, and a way to find each feature of the encoding by its index. */
function inputsOf(encoding: Encoding) {
  if (!isTable(encoding)) {
    const first = encoding.usesIndexZero ? 0 : 1;
    const featureAt = (index: number): Feature => ({
      source: { column: index - first, op: 'value', fill: 0 },
      transform: transformOf(encoding.scaling, index),
    });
    return { columns: [], first, featureAt, listed: encoding.scaling?.indices ?? [] };
  }
  const columns = encoding.columns.map(({ name }): InputColumn => ({
    name,
    takes: 'nothing',
    categories: [],
  }));
  const features = new Map<number, Feature>();
  for (const used of listedColumns(encoding)) {
    const [{ input, steps }, column] = [lowerColumn(used), used.position];
    columns[column].takes = input;
    for (const { indices, ...step } of steps) {
      if (step.op === 'oneHot' || step.op === 'terms') {
        if (step.op === 'oneHot') columns[column].categories = step.categories;
        const op = step.op === 'terms' ? 'term' : 'category';
        indices.forEach((index, position) =>
          features.set(index, { source: { column, op, position }, transform: IDENTITY }),
        );
      } else if (step.op === 'scale')
        features.set(indices[0], { source: { column, op: 'value', fill: step.fill }, transform: step });
      else features.set(indices[0], { source: { column, ...step }, transform: IDENTITY });
    }
  }
  return {
    columns,
    first: null,
    featureAt: (index: number) => features.get(index) as Feature,
    listed: [...features.keys()],
  };
}

/** One curve from the cell, in place of the transform and the curve of its result. */
function composed(transform: Transform, knots: number[], heights: number[]): Curve {
  const ends = knots.map((knot) => unscaled(transform, knot));
  if (!transform.curve) return { xs: ends, ys: heights };
  const bends = transform.curve.values.filter((x) => x > ends[0] && x < ends[ends.length - 1]);
  const xs = [...new Set([...ends, ...bends])].sort((a, b) => a - b);
  return { xs, ys: xs.map((x) => interpolate(knots, heights, scaled(transform, x))) };
}

const curveOf = ({ transform: { curve } }: Feature) =>
  curve ? { xs: curve.values, ys: curve.scores } : null;

function scalingSteps(features: Feature[]): PointStep[] {
  const transforms = features.map(({ transform }) => transform);
  const curves = features.map(curveOf);
  const [offsets, factors] = [transforms.map(({ offset }) => offset), transforms.map(({ factor }) => factor)];
  const isScaled = offsets.some(Boolean) || factors.some((factor) => factor !== 1);
  return [
    ...(curves.some(Boolean) ? [{ op: 'curves' as const, curves }] : []),
    ...(isScaled ? [{ op: 'scale' as const, offsets, factors }] : []),
  ];
}

function rowOf(values: ArrayLike<number>): Matrix['rows'][number] {
  const indices = Int32Array.from(values, (_, at) => at).filter((at) => values[at] !== 0);
  return { indices, values: Float64Array.from(indices, (at) => values[at]) };
}

type Inputs = ReturnType<typeof inputsOf>;
interface Middle extends Pick<Lowering, 'steps' | 'basis'> {
  features: Feature[];
  size: number;
  amplitude?: number;
  /** For each feature after its curve, its weight in each output. */
  linear?: number[][];
}

function learnedSpace({ hypothesis }: Predictor, { featureAt }: Inputs): Middle {
  const { space, centres, linear } = readEmbedding(
    hypothesis.embedding?.state ?? {},
    hypothesis.vectors.length,
  );
  const { axes, directions, dimensions: width } = space;
  const features = axes.map(({ feature }) => featureAt(feature));
  const curves = axes.map(({ knots, heights }, at) =>
    composed(features[at].transform, [...knots], [...heights]),
  );
  const rows = axes.map((_, at) =>
    at < directions.length
      ? rowOf(directions[at])
      : { indices: Int32Array.of(space.dimensionOf(at)), values: Float64Array.of(1) },
  );
  // The linear term's features follow the axes', and the mix drops them.
  const weights = linear.map(valuesByIndex);
  const weighed = [...new Set(linear.flatMap(({ indices }) => [...indices]))].sort((a, b) => a - b);
  const others = weighed.map(featureAt);
  const matrix = { width, rows: [...rows, ...others.map(() => rowOf([]))] };
  return {
    features: [...features, ...others],
    steps: [
      { op: 'curves', curves: [...curves, ...others.map(curveOf)] },
      ...(directions.length || others.length ? [{ op: 'mix' as const, matrix }] : []),
    ],
    basis: { op: 'kernel', kernel: UNIT_GAUSSIAN, vectors: { width, rows: [...centres] }, countsRest: false },
    size: centres.length,
    ...(others.length > 0 && {
      linear: [...axes.map(() => []), ...weighed.map((index) => weights.map((u) => u.get(index) ?? 0))],
    }),
  };
}

function randomFeatures(
  { encoding, kernel, hypothesis }: Predictor,
  { first, listed, featureAt }: Inputs,
): Middle {
  const spectrum = readSpectrum(hypothesis.embedding?.state ?? {});
  if (first !== null && encoding.features > MOST_FOURIER_FEATURES) {
    throw new InputError(
      `An export would have to list the random frequencies of every feature, and this data has over ${formatCount(MOST_FOURIER_FEATURES)}. Keep the model as a Budgetron file.`,
      'format',
    );
  }
  const indices =
    first === null ? listed : Array.from({ length: encoding.features + 1 - first }, (_, at) => first + at);
  checkSize(8 * indices.length * spectrum.count);
  const features = indices.map(featureAt);
  const matrix = {
    width: spectrum.count,
    rows: indices.map((index) => rowOf(frequenciesOf(kernel, spectrum, index))),
  };
  const [size, amplitude] = [2 * spectrum.count, 1 / Math.sqrt(spectrum.count)];
  return {
    features,
    steps: [...scalingSteps(features), { op: 'mix', matrix }],
    basis: { op: 'waves' },
    size,
    amplitude,
  };
}

function storedVectors(
  { kernel, hypothesis: { vectors } }: Predictor,
  { first, listed, featureAt }: Inputs,
): Middle {
  const used = new Set(isRadial(kernel) ? listed : []);
  for (const { indices } of vectors) for (const index of indices) used.add(index);
  const indices = [...used].sort((a, b) => a - b);
  const placeOf = new Map(indices.map((index, at) => [index, at]));
  const [features, step] = [indices.map(featureAt), gridStepOf(kernel)];
  const rows = vectors.map((z) => ({
    indices: z.indices.map((index) => placeOf.get(index) ?? 0),
    values: onGrid(z, step).values,
  }));
  return {
    features,
    steps: [...scalingSteps(features), ...(step === null ? [] : [{ op: 'round' as const, step }])],
    basis: {
      op: 'kernel',
      kernel,
      vectors: { width: indices.length, rows },
      countsRest: first !== null && isRadial(kernel),
    },
    size: vectors.length,
  };
}

function weightsOf({ outputs }: Rule, size: number, factor: number): Matrix {
  const rows = Array.from({ length: size }, () => ({ indices: [] as number[], values: [] as number[] }));
  outputs.forEach(({ segments }, output) => {
    for (const { start, weights } of segments) {
      weights.forEach((weight, i) => {
        if (weight === 0 || start + i >= size) return;
        rows[start + i].indices.push(output);
        rows[start + i].values.push(factor * weight);
      });
    }
  });
  return {
    width: outputs.length,
    rows: rows.map(({ indices, values }) => ({
      indices: Int32Array.from(indices),
      values: Float64Array.from(values),
    })),
  };
}

function headOf(model: Predictor, { featureAt }: Inputs): Lowering['head'] {
  const { head } = model;
  if (head.target === 'classes') {
    const [{ calibration, decision }, rule] = [head, ruleOf(model.hypothesis)];
    const from = calibration && classCount(rule) === 2 ? thresholdOf(decision) : null;
    const threshold = decision && from !== null ? { positive: decision.positive, from } : null;
    return { op: 'classes', names: classNames(model), rule: rule.decision, calibration, threshold };
  }
  const { scale, trends, floor, band, interval: share } = head;
  return {
    ...{ op: 'number', floor, share },
    curve: scale.curve ? { xs: scale.curve.scores, ys: scale.curve.values } : null,
    trends: trends.map(({ feature, values, heights }) => {
      const { source, transform } = featureAt(feature);
      return { source, curve: composed(transform, values, heights) };
    }),
    half: { xs: band.values, ys: band.spreads.map((spread) => spread * reachOf(band, share)) },
  };
}

export function lower(given: Predictor): Lowering {
  const model = linearAsExpansion(given);
  const { encoding, hypothesis, head } = model;
  const [inputs, rule, kind] = [inputsOf(encoding), ruleOf(hypothesis), hypothesis.embedding?.kind];
  const middleOf =
    kind === LEARNED_SPACE ? learnedSpace : kind === fourier.name ? randomFeatures : storedVectors;
  const { features, steps, basis, size, amplitude = 1, linear } = middleOf(model, inputs);
  const { columns, first } = inputs;
  // A number's own scale goes into the weights.
  const { offset, factor } = head.target === 'number' ? head.scale : IDENTITY;
  const last = features.reduce((most, { source }) => Math.max(most, source.column + 1), 1);
  const slopes = linear?.map((row, at) =>
    row.map((weight) => (weight * features[at].transform.factor) / factor),
  );
  const shiftOf = (c: number) =>
    slopes?.reduce((total, row, at) => total + (row.at(c) ?? 0) * features[at].transform.offset, 0) ?? 0;
  return {
    ...{ columns, steps, basis },
    sparse: first === null ? null : { first, count: Math.max(last, encoding.features + 1 - first) },
    features: features.map(({ source }) => source),
    weights: weightsOf(rule, size, amplitude / factor),
    linear: slopes ? { width: rule.outputs.length, rows: slopes.map(rowOf) } : null,
    biases: rule.outputs.map(({ bias }, c) => bias / factor + offset - shiftOf(c)),
    head: headOf(model, inputs),
  };
}
