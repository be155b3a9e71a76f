// The rows that a fitted model remembers: a bounded sample of all that it has learned.
import { detach, type LabelledExample } from '../../core/example.ts';
import { Random, STREAMS } from '../../core/random.ts';
import { readField, readNumber, type State } from '../../core/state.ts';
import { sum } from '../../core/statistics.ts';
import { isNumeric } from '../../core/target.ts';
import type { Encoding } from '../../data/encoding/schema.ts';
import { amended, type Model } from '../../models/model.ts';
import type { Predictor } from '../../models/predictor.ts';
import { type FitProblem, FOLDS } from '../fit/problem.ts';
import { answersOf, missOf } from './losses.ts';
import {
  examplesOf,
  readRows,
  saveRows,
  thinned,
  totalsOf,
  totalWeight,
  type WeightedRow,
} from './weighted-rows.ts';

const ROWS_A_VECTOR = 25;
const FEWEST_ROWS = 2500;
const MOST_ROWS = 50_000;
/** Of rows that are wider than this, fewer are kept. */
const CELLS_A_ROW = 200;
/** A row that the model gets right is still worth this share of the mean row. */
const LEAST_WORTH = 0.3;
/** Rows that come one at a time wait until they are this share of the capacity, and are then thinned together. */
const SLACK = 0.1;

export interface Memory {
  rows: WeightedRow[];
  /** The rows' total weight when the vectors last moved, and when the recipe was last chosen. */
  descended: number;
  searched: number;
  /** The origin since which every lot has surprised the model. Infinity if the last one did not. */
  surprisedSince: number;
}

const MARKS = ['descended', 'searched', 'surprisedSince'] as const;

export const emptyMemory = (): Memory => ({ rows: [], descended: 0, searched: 0, surprisedSince: Infinity });

export const saveMemory = ({ rows, ...marks }: Memory): State => ({ ...saveRows(rows), ...marks });

export function readMemory(state: State, classes: number): Memory {
  const [descended, searched, surprisedSince] = MARKS.map((name) => readNumber(readField(state, name)));
  return { rows: readRows(state, classes), descended, searched, surprisedSince };
}

const mostRows = (budget: number) => Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, ROWS_A_VECTOR * budget));

function capacityOf(budget: number, rows: readonly WeightedRow[]): number {
  const width = sum(rows.map(({ x }) => x.indices.length)) / (rows.length || 1);
  return Math.ceil(mostRows(budget) * Math.min(1, CELLS_A_ROW / width));
}

const strataOf = (rows: readonly WeightedRow[], encoding: Encoding) =>
  rows.map(({ x }) => (isNumeric(encoding) ? 0 : x.label));

/** A rare stratum's rows are worth more, so that it keeps some however long the stream. */
function rarities(rows: readonly WeightedRow[], strata: readonly number[]): number[] {
  const totals = totalsOf(rows, strata);
  return strata.map((stratum) => 1 / Math.sqrt(totals[stratum]));
}

/** Without asking a model which rows matter. */
function thinnedBlindly(
  rows: readonly WeightedRow[],
  encoding: Encoding,
  budget: number,
  random: Random,
): WeightedRow[] {
  const strata = strataOf(rows, encoding);
  return thinned(rows, capacityOf(budget, rows), random, rarities(rows, strata), strata);
}

/** As many as the budget allows. Like support vectors, the rows near the boundary and beyond it are the likeliest to stay. */
export function* worthRemembering(
  rows: readonly WeightedRow[],
  predictor: Predictor,
  budget: number,
  random: Random,
): Generator<void, WeightedRow[]> {
  const capacity = capacityOf(budget, rows);
  if (rows.length <= capacity) return [...rows];
  const answers = yield* answersOf(predictor, examplesOf(rows));
  const doubts = answers.map((answer) => Math.sqrt(missOf(answer)));
  const least = (LEAST_WORTH * sum(rows.map(({ weight }, i) => weight * doubts[i]))) / totalWeight(rows);
  const worths = doubts.map((doubt) => doubt + least + Number.EPSILON);
  return thinned(rows, capacity, random, worths, strataOf(rows, predictor.encoding));
}

/** A problem's sample, weighted so that it stands for all of its rows. */
export function weightedSample({ set: { sample, rows, weights }, folds }: FitProblem): WeightedRow[] {
  return sample.map((x, i) => ({
    x,
    weight: ((weights?.[x.label] ?? 1) * rows) / sample.length,
    // Folds by time run backwards, and the latest rows are those that judge a lot.
    fold: FOLDS - 1 - Math.min(FOLDS - 1, folds.foldOf[i]),
  }));
}

/** Gives a model that has just been fitted its memory. One that is soon to be replaced picks its rows more cheaply. */
export function* withMemory(model: Model, problem: FitProblem, isFinal = true): Generator<void, Model> {
  const { budget, seed, set } = problem;
  const [all, random] = [weightedSample(problem), new Random(seed, STREAMS.subsample)];
  const rows = isFinal
    ? yield* worthRemembering(all, model.predictor, budget, random)
    : thinnedBlindly(all, problem.encoding, budget, random);
  const memory = saveMemory({ ...emptyMemory(), rows, descended: set.rows, searched: set.rows });
  return amended(model, { training: { memory } });
}

/** Adds a row that is learned by itself, as the stream's example of that number. */
export function remember(
  memory: Memory,
  x: LabelledExample,
  turn: number,
  encoding: Encoding,
  budget: number,
): void {
  memory.rows.push({ x: { ...detach(x), label: x.label }, weight: 1, fold: turn % FOLDS });
  if (turn % Math.ceil(SLACK * mostRows(budget)) === 0)
    memory.rows = thinnedBlindly(memory.rows, encoding, budget, new Random(turn, STREAMS.subsample));
}
