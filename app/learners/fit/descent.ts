// One model by one recipe: Adam on small batches, in fixed memory.
import type { Axis } from '../../engine/learned-space.ts';
import { type LabelledExample, scaledBy } from '../../core/example.ts';
import type { Random } from '../../core/random.ts';
import { mean, quantile, standardDeviation, sum } from '../../core/statistics.ts';
import { Engine } from '../../engine/engine.ts';
import { columnsOf, MOST_SEPARATE_AXES, startingAxes } from './axes.ts';
import { basisOf, type FittedBasis } from './basis.ts';
import { BATCH } from './kernel-layer.ts';
import { LinearTerm } from './linear-term.ts';
import { Network, type Shape } from './network.ts';
import { termsOf } from './priors.ts';
import { dimensionsOf } from './projection.ts';
import { forNumber, type Recipe } from './recipes.ts';
import { Rounding } from './rounding.ts';
import { screen } from './screening.ts';
import {
  dimensionsIn,
  joinedAxes,
  restoreSnapshot,
  type Snapshot,
  takeSnapshot,
  type WarmStart,
} from './snapshot.ts';

/** A step's work goes by the dimensions and classes, plus an overhead. A descent takes no more than this in all. */
const MOST_WORK = 1e6;
const OVERHEAD = 16;
const MOST_PASSES = 150;
const FEWEST_STEPS = 400;
/** The share of the steps before any rounding. */
const EXACT_SHARE = 0.4;
/** The share of the steps before the linear term joins. */
const VECTORS_ALONE = 0.15;
/** The L1 penalties rise over this share of the steps. At full price they would end a column before it has shown its use. */
const RISING_SHARE = 0.5;
const DISTANCE_PAIRS = 200;
const STEPS_PER_YIELD = 16;
/** Adam's first steps are as long as its rate whatever the gradient, so a warm start eases into it. */
const WARM_UP_STEPS = 20;

export interface TrainingSet {
  /** All the rows, or a sample of them that holds every class. */
  sample: readonly LabelledExample[];
  /** How many rows there are. */
  rows: number;
  classes: number;
  /** What a sampled row of each class counts for, where the sample has more than its share of a rare one. */
  weights?: readonly number[];
  /** The features of each column of a table. */
  columns?: readonly (readonly number[])[];
  /** The curves to start from. Left out, they are the normal scores of the features that pass the screening. */
  axes?: Axis[];
  /** One pass over them in a random order. Left out, the sample is all of them. */
  pass?(random: Random): Iterable<readonly LabelledExample[]>;
  /** Where rows are repeated to stand for more: how many there are without that. The descent's length goes by it. */
  distinct?: number;
  warm?: WarmStart;
}

/** The set with its sample changed, and each batch of its passes likewise. */
export function withRowsChanged(
  set: TrainingSet,
  change: (rows: readonly LabelledExample[]) => LabelledExample[],
): TrainingSet {
  function* pass(random: Random) {
    for (const rows of set.pass?.(random) ?? []) yield change(rows);
  }
  return { ...set, sample: change(set.sample), pass: set.pass && pass };
}

export interface DescentStep {
  fraction: number;
  /** The mean log loss on those rows, as the model is now. */
  lossOn?: (rows: readonly LabelledExample[]) => number;
  /** In its place for a number: what the model now makes of those rows. */
  outputsOn?: (rows: readonly LabelledExample[]) => number[];
}

function* endlessBatches(set: TrainingSet, random: Random): Generator<LabelledExample[], never> {
  const order = [...set.sample];
  for (let batch: LabelledExample[] = []; ;) {
    for (const rows of set.pass?.(random) ?? [random.shuffle(order)]) {
      for (const row of rows) {
        if (batch.push(row) < BATCH) continue;
        yield batch;
        batch = [];
      }
    }
  }
}

/** Random rows, with a share for each class that goes by the root of its size. */
function firstCentres(byClass: LabelledExample[][], size: number, random: Random): LabelledExample[] {
  // A class's n-th row gets its turn at (n + ½)/√count, as seats are dealt by Sainte-Laguë's rule.
  return byClass
    .flatMap((rows) =>
      random
        .shuffle(rows)
        .slice(0, size)
        .map((x, n) => ({ x, turn: (n + 0.5) / Math.sqrt(rows.length) })),
    )
    .sort((a, b) => a.turn - b.turn)
    .slice(0, size)
    .map(({ x }) => x);
}

function medianSquaredDistance(network: Network, rows: readonly LabelledExample[], random: Random): number {
  const anyPoint = () => network.pointOf(rows[random.below(rows.length)]).slice();
  const distances = Float64Array.from({ length: DISTANCE_PAIRS }, () => {
    const other = anyPoint();
    return anyPoint().reduce((total, h, d) => total + (h - other[d]) ** 2, 0);
  }).filter((distance) => distance > 0);
  return distances.length ? quantile(distances, 0.5) : 1;
}

function spreadOfLabels(sample: readonly LabelledExample[]): Shape['labels'] {
  const labels = sample.map(({ label }) => label);
  return { centre: mean(labels), spread: standardDeviation(labels) || 1 };
}

function stepsOf(recipe: Recipe, { axes, classes, rows }: Shape): number {
  const { passes, leastSteps } = recipe;
  const wanted = Math.max(leastSteps, (passes * rows) / BATCH);
  const affordable = MOST_WORK / (dimensionsOf(axes.length, recipe) + classes + OVERHEAD);
  return Math.ceil(
    Math.max(FEWEST_STEPS, rows / BATCH, Math.min(wanted, affordable, (MOST_PASSES * rows) / BATCH)),
  );
}

/** The axes, and the columns whose features get a linear term. */
function planOf({ keepsRare }: Recipe, set: TrainingSet, cells: Map<number, number[]>) {
  if (set.axes) return { axes: set.axes, crowded: [] };
  const { sure, telling, rare, crowded } = screen(cells, set.sample, set.classes, set.columns);
  // Each lot would find a few other features telling, and their axes would pile up.
  const isChosen = new Set([...sure, ...(set.warm ? [] : telling), ...(keepsRare ? rare : [])]);
  const fresh = startingAxes(
    new Map([...cells].filter(([feature]) => isChosen.has(feature))),
    set.sample.length,
  );
  return { axes: set.warm ? joinedAxes(set.warm.snapshot, fresh) : fresh, crowded: keepsRare ? [] : crowded };
}

export function* descend(
  asked: Recipe,
  set: TrainingSet,
  budget: number,
  random: Random,
): Generator<DescentStep, FittedBasis & { snapshot: Snapshot }> {
  const { sample, classes, rows, warm } = set;
  const cells = columnsOf(sample);
  const [{ axes, crowded }, judged] = [planOf(asked, set, cells), [...cells.keys()]];
  if (!crowded.length) cells.clear();
  const labels = classes ? undefined : spreadOfLabels(sample);
  const recipe = {
    ...(labels ? forNumber(asked) : asked),
    mixes: asked.mixes || axes.length > MOST_SEPARATE_AXES,
    ...(warm && { dimensions: dimensionsIn(warm.snapshot) }),
  };
  // Nearly all that there is to learn of one very rare class is in the sample, and a pass would seldom meet it.
  const source = set.weights && classes === 2 ? { ...set, pass: undefined } : set;
  const shape = {
    axes,
    size: axes.length ? Math.min(budget, sample.length) : 1,
    classes,
    rows,
    labels,
    weights: source.pass ? undefined : set.weights,
  };
  const engine = new Engine();
  const network = new Network(engine, recipe, shape, random);
  if (!source.pass) network.curves.places.keep(sample);
  const byClass = Array.from({ length: classes || 1 }, (): LabelledExample[] => []);
  for (const x of sample) byClass[labels ? 0 : x.label].push(x);
  const scale =
    warm?.snapshot.firstScale ?? Math.sqrt(recipe.spread / medianSquaredDistance(network, sample, random));
  const classCounts = byClass.map(({ length }, c) => length * (set.weights?.[c] ?? 1));
  network.start(firstCentres(byClass, shape.size, random), scale, labels ? [0] : classCounts);
  if (warm) restoreSnapshot(network, warm.snapshot, axes, byClass.length);

  const lossOn = (held: readonly LabelledExample[]) => {
    const starts = Array.from({ length: Math.ceil(held.length / BATCH) }, (_, at) => at * BATCH);
    return sum(starts.map((start) => network.forward(held.slice(start, start + BATCH), false))) / held.length;
  };
  const outputsOn = (held: readonly LabelledExample[]) =>
    held.map((_, at) => {
      if (at % BATCH === 0) network.forward(held.slice(at, at + BATCH), false);
      const { data, columns } = network.layer.scores;
      return (labels?.centre ?? 0) + (labels?.spread ?? 1) * data[(at % BATCH) * columns];
    });
  let rounding: Rounding | undefined;
  const batches = endlessBatches(source, random);
  const held = set.distinct ?? (source.pass ? rows : sample.length);
  const steps = Math.ceil((warm?.length ?? 1) * stepsOf(recipe, { ...shape, rows: held }));
  const unit = labels?.spread ?? 1;
  const earlier = (warm?.snapshot.linear ?? []).map((u) => scaledBy(u, 1 / unit));
  const joinLinearTerm = () => {
    const terms = termsOf(crowded, cells, network, set);
    cells.clear();
    if (!terms.length) return;
    network.linear = new LinearTerm(engine, terms, byClass.length);
    network.linear.restore(earlier.flatMap((u) => (classes === 2 ? [scaledBy(u, -1), u] : u)));
  };
  for (let t = 1; t <= steps; t++) {
    if (crowded.length && t === (warm ? 1 : Math.ceil(VECTORS_ALONE * steps))) joinLinearTerm();
    if (recipe.bits && t > EXACT_SHARE * steps)
      rounding ??= new Rounding(network.layer, classes || 1, recipe.bits);
    rounding?.apply();
    network.forward(batches.next().value, true);
    network.backward(warm ? 1 : Math.min(1, t / (RISING_SHARE * steps)));
    rounding?.undo();
    // The rate holds for half of the steps, and then falls in a straight line.
    const pace = Math.min(1, 2 * (1 - t / steps));
    network.step(t, warm ? pace * warm.pace * Math.min(1, t / WARM_UP_STEPS) : pace);
    if (t % STEPS_PER_YIELD === 0 || t === steps)
      yield { fraction: t / steps, ...(labels ? { outputsOn } : { lossOn }) };
  }
  rounding?.apply();
  const basis = basisOf(network, classes, earlier);
  basis.linear = basis.linear?.map((u) => scaledBy(u, unit));
  if (labels) basis.outputs[0] = basis.outputs[0].map((w, j) => labels.spread * w + (j ? 0 : labels.centre));
  const snapshot = takeSnapshot(network, { recipe: asked, axes, firstScale: scale, outputs: byClass.length });
  return { ...basis, judged, snapshot };
}
