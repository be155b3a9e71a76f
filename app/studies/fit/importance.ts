// Which columns matter: how far the log loss on unseen rows rises when a column's value is another row's (Breiman 2001).
import type { Example } from '../../core/example.ts';
import { Random, STREAMS } from '../../core/random.ts';
import { isNumeric } from '../../core/target.ts';
import { decodedColumns, featureMap } from '../../data/encoding.ts';
import { isWide, sparseFeature } from '../../data/encoding/features.ts';
import { LEARNED_SPACE, readEmbedding } from '../../engine/learned-space.ts';
import { LoadedPredictor, type Predictor } from '../../models/predictor.ts';
import type { Importance } from './findings.ts';
import { tamed } from './numbers.ts';
import type { FitProblem } from './problem.ts';
import { validationOf, validationRows } from './trial.ts';

/** In each turn one row has every column swapped. The turns end after this many predictions, within the two bounds below. */
const ENOUGH_PREDICTIONS = 40_000;
const FEWEST_TURNS = 300;
const MOST_TURNS_A_ROW = 5;
/** A column is of use if it raises the loss by more than its standard error, and by more than this share. */
const LEAST_SHARE = 0.002;
const MOST_LISTED = 2000;

/** Gives the name of each feature's column, or nothing for a feature that the model makes no use of. */
function columnNamer({
  encoding,
  hypothesis: { embedding },
}: Predictor): (feature: number) => string | undefined {
  const columns = new Map(featureMap(encoding).map(({ index, column }) => [index, column]));
  const nameOf = (feature: number) => columns.get(feature) ?? sparseFeature(encoding, feature).column;
  if (embedding?.kind !== LEARNED_SPACE) return nameOf;
  const { space, linear } = readEmbedding(embedding.state, 0);
  const used = new Set(space.axes.map(({ feature }) => feature));
  for (const { indices } of linear) for (const feature of indices) used.add(feature);
  return (feature) => (used.has(feature) ? nameOf(feature) : undefined);
}

/** For each column in which the two differ, the row with the donor's value there. Each is good until the next. */
function* swaps(
  x: Example,
  donor: Example,
  columnOf: (feature: number) => string | undefined,
): Generator<[string, Example]> {
  const room = x.indices.length + donor.indices.length;
  const [indices, own, other] = [new Int32Array(room), new Float64Array(room), new Float64Array(room)];
  const differing = new Map<string, number[]>();
  let cells = 0;
  for (let i = 0, j = 0; i < x.indices.length || j < donor.indices.length; cells++) {
    const index = (indices[cells] = Math.min(x.indices.at(i) ?? Infinity, donor.indices.at(j) ?? Infinity));
    if (x.indices[i] === index) own[cells] = x.values[i++];
    if (donor.indices[j] === index) other[cells] = donor.values[j++];
    const column = own[cells] === other[cells] ? undefined : columnOf(index);
    if (column !== undefined && !differing.get(column)?.push(cells)) differing.set(column, [cells]);
  }
  const shared = { indices: indices.subarray(0, cells), values: own.slice(0, cells), line: x.line };
  for (const [column, places] of differing) {
    for (const cell of places) shared.values[cell] = other[cell];
    yield [column, { ...shared }];
    for (const cell of places) shared.values[cell] = own[cell];
  }
}

/** From one candidate's trials, each on the fold that it was not trained on. The most important column comes first. */
export function* importanceOf(
  tried: readonly Predictor[],
  problem: FitProblem,
): Generator<number, Importance[]> {
  const { encoding, seed } = problem;
  const [head, random] = [validationOf(tried, problem).head, new Random(seed, STREAMS.sample)];
  const rises = new Map(
    (isWide(encoding) ? [] : decodedColumns(encoding)).map((column) => [column, { sum: 0, squares: 0 }]),
  );
  const all = random.shuffle(
    tried.flatMap((predictor, fold) => {
      const loaded = new LoadedPredictor(isNumeric(head) ? predictor : { ...predictor, head });
      const columnOf = columnNamer(predictor);
      return validationRows(problem, fold).map((x) => ({ x, loaded, columnOf }));
    }),
  );
  const mostTurns = MOST_TURNS_A_ROW * all.length;
  let [turns, predictions, totalLoss] = [0, 0, 0];
  for (; turns < mostTurns && (turns < FEWEST_TURNS || predictions < ENOUGH_PREDICTIONS); turns++) {
    const { x, loaded, columnOf } = all[turns % all.length];
    const lossOf = (row: Example) =>
      head.target === 'number'
        ? (tamed(head, x.label) - loaded.predictOne(row).label) ** 2
        : (problem.set.weights?.[x.label] ?? 1) *
          -Math.log(Math.max(Number.EPSILON, loaded.predictOne(row).probabilities?.[x.label] ?? 0));
    const loss = lossOf(x);
    totalLoss += loss;
    for (const [column, swapped] of swaps(x, all[random.below(all.length)].x, columnOf)) {
      const [rise, { sum, squares }] = [lossOf(swapped) - loss, rises.get(column) ?? { sum: 0, squares: 0 }];
      rises.set(column, { sum: sum + rise, squares: squares + rise ** 2 });
      predictions++;
    }
    yield Math.max(turns / mostTurns, Math.min(turns / FEWEST_TURNS, predictions / ENOUGH_PREDICTIONS));
  }
  return Array.from(rises, ([column, { sum, squares }]) => {
    const value = sum / turns;
    // A row's later turns add no new evidence about other rows.
    const standardError = Math.sqrt(Math.max(0, squares / turns - value ** 2) / Math.min(turns, all.length));
    const isUseful = value > Math.max(standardError, (LEAST_SHARE * totalLoss) / turns);
    if (!isNumeric(head)) return { column, value, standardError, isUseful };
    // From a rise in the squared error to one in its root, which has the label's unit.
    const root = (rise: number) => Math.sqrt(Math.max(0, totalLoss / turns + rise));
    return {
      column,
      value: root(value) - root(0),
      standardError: root(value + standardError) - root(value),
      isUseful,
    };
  })
    .sort((a, b) => b.value - a.value)
    .slice(0, MOST_LISTED);
}
