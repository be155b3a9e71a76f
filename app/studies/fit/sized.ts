// The candidates of a fit whose budget is in bytes. Each shares them among axes, knots, vectors and bits in its own way.
import { type Example, fromDense, onlyFeatures } from '../../core/example.ts';
import { denseRule } from '../../core/hypothesis.ts';
import { sum } from '../../core/statistics.ts';
import { relay } from '../../core/steps.ts';
import { featureMap } from '../../data/encoding.ts';
import { fittedHypothesis, LearnedSpace, UNIT_GAUSSIAN } from '../../engine/learned-space.ts';
import { columnsOf } from '../../learners/fit/axes.ts';
import type { FittedBasis } from '../../learners/fit/basis.ts';
import { descend, type DescentStep, type TrainingSet } from '../../learners/fit/descent.ts';
import { type Recipe, RECIPES } from '../../learners/fit/recipes.ts';
import { type Bits, LATE_BITS, roundedBasis, roundedSpace } from '../../learners/fit/rounding.ts';
import { thinnedAxes } from '../../learners/fit/thinning.ts';
import { outputCount } from '../../learners/kit/margins.ts';
import { MOST_BAND_POINTS } from '../../models/band.ts';
import { predictorBytes } from '../../models/predictor-bytes.ts';
import { linearBasis } from './baseline.ts';
import { type Candidate, candidateFrom, type Descent } from './candidate.ts';
import type { FitSettings } from './problem.ts';

interface Shape {
  title: string;
  recipe: Recipe;
  /** Of the bytes, what the curves and the matrix may take. */
  share: number;
  /** More vectors than this do the recipe no good. */
  mostVectors: number;
  /** For a matrix: its dimensions, as a multiple of the size's cube root. */
  depth?: number;
}

const [SMOOTH, SELECTIVE, , LOCAL] = RECIPES;
/** A few vectors have further to go than many, and their rounding is noise enough. */
const MIXED = { ...RECIPES[4], rate: 0.015, jitter: 0.05 };
const SHAPES: Shape[] = [
  { title: 'Smooth, rounded', recipe: SMOOTH, share: 0.45, mostVectors: 200 },
  { title: 'Selective, rounded', recipe: SELECTIVE, share: 0.45, mostVectors: 200 },
  { title: 'Local, rounded', recipe: LOCAL, share: 0.2, mostVectors: 1000 },
  { title: 'Mixed narrowly, rounded', recipe: MIXED, share: 0.45, mostVectors: 1000, depth: 0.75 },
  { title: 'Mixed widely, rounded', recipe: MIXED, share: 0.5, mostVectors: 1000, depth: 1.15 },
];

/** The short descent that tells which axes and knots matter. */
const SCREENING = { vectors: 64, steps: 800, share: 0.2 };
/** Before a matrix the curves matter little. Each gets a few knots, and all share this much of the bytes for more. */
const MIXED_KNOTS = { fewest: 3, share: 0.02 };
/** The coarsest first. A finer one is taken only once it leaves room for all the vectors that are wanted. */
const bitsFor = (classes: number, isMixed = false): Bits[] => [
  { centres: isMixed ? 4 : 5, weights: classes > 4 ? 3 : 5 },
  { centres: 6, weights: 6 },
  { centres: 8, weights: 8 },
];
/** The steps of the centres, the weights and the biases, and what their tables are padded by. */
const CONSTANT_BYTES = 20;
/** The share of a linear model's features that each try keeps. */
const THINNING = 0.9;

const fewestVectors = (classes: number) => Math.max(2, classes);
const vectorBytes = (dimensions: number, classes: number, bits: Bits) =>
  (dimensions * bits.centres + outputCount(classes) * bits.weights) / 8;

/** Of the predictor that this basis will be, under the largest head that it can get. */
function bytesOf(
  { outputs, ...fitted }: Omit<FittedBasis, 'judged'>,
  { encoding, head }: Pick<FitSettings, 'encoding' | 'head'>,
): number {
  const values = Array.from({ length: MOST_BAND_POINTS }, (_, at) => Math.sqrt(at + 2));
  const last = denseRule(
    outputs.map((output) => output.subarray(1)),
    outputs.map(([bias]) => bias),
  );
  const hypothesis = fittedHypothesis(fitted, fitted.centres, last);
  const largest =
    head.target === 'number' ? { ...head, band: { ...head.band, values, spreads: values } } : head;
  return predictorBytes({ encoding, kernel: UNIT_GAUSSIAN, hypothesis, head: largest }) ?? Infinity;
}

/** What is spent before the first vector. */
function overheadOf(space: LearnedSpace, settings: Pick<FitSettings, 'encoding' | 'head'>): number {
  const length = outputCount(settings.encoding.classes.length);
  const outputs = Array.from({ length }, () => new Float64Array(1));
  return bytesOf({ space: roundedSpace(space), centres: [], outputs }, settings) + length + CONSTANT_BYTES;
}

/** That of one axis, whichever is the dearest, and a vector for each class. */
export function leastSize(settings: Pick<FitSettings, 'encoding' | 'head'>): number {
  const { encoding } = settings;
  const features = featureMap(encoding);
  const dearest = [features.find(({ aspect }) => aspect)?.index, features.at(0)?.index ?? 1].filter(
    (index) => index !== undefined,
  );
  const [knots, heights] = [Float64Array.of(0, Math.PI), Float64Array.of(0, 1)];
  const overhead = Math.max(
    ...dearest.map((feature) => overheadOf(new LearnedSpace([{ feature, knots, heights }]), settings)),
  );
  const classes = encoding.classes.length;
  return Math.ceil(
    overhead + CONSTANT_BYTES + fewestVectors(classes) * vectorBytes(1, classes, bitsFor(classes)[0]),
  );
}

/** The axes and the dimensions that leave enough room for vectors. */
function spaceFor(
  { share, mostVectors, depth }: Shape,
  screened: LearnedSpace,
  set: TrainingSet,
  settings: FitSettings,
) {
  const { size = Infinity } = settings;
  const [coarse] = bitsFor(set.classes, depth !== undefined);
  const wanted = Math.min(mostVectors, Math.max(fewestVectors(set.classes), 0.8 * Math.sqrt(size)));
  const mostDimensions = depth ? Math.round(depth * Math.cbrt(size)) : Infinity;
  const knots = screened.axes.reduce((count, axis) => count + axis.knots.length, 0);
  const base = overheadOf(new LearnedSpace([]), settings);
  // Whole numbers make cheaper knots, so their price is measured.
  const knot = Math.max(
    1,
    (overheadOf(new LearnedSpace(screened.axes), settings) - base) / (knots + screened.axes.length),
  );
  for (let room = size - base; ; room *= 0.85) {
    const prices = {
      knot,
      axis: knot + (depth ? (Math.min(mostDimensions, screened.axes.length) * LATE_BITS.directions) / 8 : 0),
      inVectors: depth ? 0 : (wanted * coarse.centres) / 8,
    };
    const axes = thinnedAxes(
      screened,
      set.sample,
      prices,
      (bytes, count) =>
        bytes <= share * room &&
        (!depth || bytes <= count * (prices.axis + MIXED_KNOTS.fewest * knot) + MIXED_KNOTS.share * room) &&
        bytes + wanted * vectorBytes(Math.min(count, mostDimensions), set.classes, coarse) <= room,
    );
    const dimensions = Math.min(axes.length, mostDimensions);
    const directions =
      depth && axes.length > 1
        ? axes.map((_, at) => Float64Array.from({ length: dimensions }, (_, d) => Math.sin(1 + at + 7 * d)))
        : [];
    const left = size - overheadOf(new LearnedSpace(axes, directions), settings);
    const isEnough = left >= fewestVectors(set.classes) * vectorBytes(dimensions, set.classes, coarse);
    if (isEnough || (axes.length === 1 && axes[0].knots.length === 2))
      return { axes, dimensions, mixes: directions.length > 0, left };
  }
}

/** The plan counts closely but not exactly, so the weakest vectors go if the model is still too large. */
function within(size: number, basis: FittedBasis, settings: FitSettings): FittedBasis {
  const { centres, outputs } = basis;
  if (centres.length <= 1 || bytesOf(basis, settings) <= size) return basis;
  const strengths = centres.map((_, j) => Math.hypot(...outputs.map((output) => output[j + 1])));
  const weakest = strengths.indexOf(Math.min(...strengths));
  const fewer = {
    centres: centres.toSpliced(weakest, 1),
    outputs: outputs.map((output) => output.filter((_, at) => at !== weakest + 1)),
  };
  return within(size, { ...basis, ...fewer }, settings);
}

function* descendWithin(
  shape: Shape,
  ...[set, settings, stage, random]: Parameters<Descent>
): Generator<DescentStep, FittedBasis> {
  const { size = Infinity } = settings;
  const { sample, classes } = set;
  const scout = {
    ...(shape.depth ? MIXED : SELECTIVE),
    keepsRare: true,
    passes: 0,
    leastSteps: SCREENING.steps,
  };
  const screening = descend(
    scout,
    { ...set, pass: undefined },
    Math.max(SCREENING.vectors, 3 * classes),
    random,
  );
  const screened = yield* relay(screening, ({ fraction }) => ({ fraction: SCREENING.share * fraction }));
  if (!screened.space.axes.length)
    return roundedBasis(
      { ...screened, centres: [fromDense([])], outputs: screened.outputs.map((own) => own.slice(0, 2)) },
      bitsFor(1)[0],
    );

  const { axes, dimensions, mixes, left } = spaceFor(shape, screened.space, set, settings);
  const most = Math.min(shape.mostVectors, Math.ceil(sample.length / 2));
  const countAt = (bits: Bits) => Math.floor(left / vectorBytes(dimensions, classes, bits));
  const choices = bitsFor(classes, mixes);
  const bits = choices.findLast((own) => countAt(own) >= most) ?? choices[0];
  const recipe = { ...shape.recipe, mixes, dimensions, bits, ...(stage === 'trial' && { passes: 0 }) };
  const steps = descend(recipe, { ...set, axes }, Math.max(1, Math.min(most, countAt(bits))), random);
  const basis = yield* relay(steps, (step) => ({
    ...step,
    fraction: SCREENING.share + (1 - SCREENING.share) * step.fraction,
  }));
  return within(size, roundedBasis({ ...basis, judged: screened.judged }, bits), settings);
}

/** The baseline, on as many of the features that move its scores most as there is room for. */
function* linearWithin(set: TrainingSet, settings: FitSettings): Generator<DescentStep, FittedBasis> {
  const [whole, cells] = [yield* linearBasis(set), columnsOf(set.sample)];
  const [{ indices }] = whole.linear;
  const reaches = Array.from(indices, (feature, at) => {
    const values = cells.get(feature) ?? [];
    const scatter = sum(values.map((value) => value ** 2)) - sum(values) ** 2 / set.sample.length;
    return scatter * sum(whole.linear.map((u) => u.values[at] ** 2));
  });
  const ranked = [...indices.keys()].sort((a, b) => reaches[b] - reaches[a]);
  const fits = (basis: FittedBasis) => bytesOf(basis, settings) <= (settings.size ?? Infinity);
  if (fits(whole)) return whole;
  for (let count = Math.min(ranked.length, settings.size ?? 0); ; count = Math.floor(THINNING * count)) {
    const kept = new Set(ranked.slice(0, count).map((at) => indices[at]));
    const thin = <Row extends Example>(x: Row) => onlyFeatures(x, (feature) => kept.has(feature));
    if (count && !fits({ ...whole, linear: whole.linear.map(thin) })) continue;
    const solved = yield* linearBasis({ ...set, sample: set.sample.map(thin) });
    if (!count || fits(solved)) return solved;
  }
}

export const SIZED_CANDIDATES: readonly Candidate[] = [
  ...SHAPES.map((shape) => candidateFrom(shape.title, (...given) => descendWithin(shape, ...given))),
  candidateFrom('Linear, thinned', linearWithin),
];
