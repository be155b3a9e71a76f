// How a column acts: the mean prediction with the column set to each of its values (partial dependence, Friedman 2001).
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import type { Example } from '../core/example.ts';
import type { Prediction } from '../core/prediction.ts';
import { mean, sum } from '../core/statistics.ts';
import { isNumeric } from '../core/target.ts';
import type { Value } from '../data/columns/cell.ts';
import { isText } from '../data/columns/text.ts';
import { countWhere, tally } from '../data/counting.ts';
import { ExampleWriter } from '../data/encoding/example-writer.ts';
import { sparseColumn } from '../data/encoding/features.ts';
import { type Encoding, isTable, type UsedColumn, usedColumns } from '../data/encoding/schema.ts';
import { tableEncoder } from '../data/encoding/table-rows.ts';
import { featureIndexIn } from '../data/grouping.ts';
import { columnFinder } from '../data/names.ts';
import { counted, quote, quoteSome } from '../data/wording.ts';
import { textGrids } from './effect-words.ts';
import { type Grid, gridsOf, MOST_POINTS } from './effect-grids.ts';
import { sizeOf } from './embeddings/registry.ts';
import { checkWishes } from './head.ts';
import { classToRank } from './likeliest-rows.ts';
import { LoadedPredictor, type Predictor } from './predictor.ts';
import { FEWEST_ROWS, type Row, type RowSample } from './row-sample.ts';

/** The work is bounded by both, as long as each point still has the fewest rows and there are the fewest columns. */
const [MOST_PREDICTIONS, MOST_PRODUCTS] = [300_000, 2 ** 34];
const [FEWEST_COLUMNS, MOST_COLUMNS] = [6, 100];
/** Where there are more columns, so many are each tried on so many rows, and the strongest go on. */
const [SCREENED_COLUMNS, SCREENED_ROWS] = [2000, 12];
/** Text is slow to encode, so its words are chosen on so many rows, and tried on so many characters in all. */
const [READ_ROWS, MOST_CHARACTERS] = [2000, 1_500_000];
const MOST_CLASSES = 10;
const BATCH_ROWS = 256;

interface Level {
  /** The mean prediction, for the first of the effect's `classes`. */
  effect: number;
  /** Where there are more than two, for each of them. */
  byClass?: number[];
  /** Of the rows, those whose own value is this or near it. */
  share: number;
}

export interface Curve extends Omit<Grid, 'points' | 'valueAt'> {
  points: (Level & Grid['points'][number])[];
}

export interface Effect extends Curve {
  column: string;
  /** The positive class, or those that the column moves most. None for a number. */
  classes: string[];
  /** The standard deviation of the effect over the rows' own values. */
  strength: number;
  /** Where some rows have no value. */
  missing?: Level;
  /** A date's month, weekday and time of day, each set while the rest of a row's own date stays. */
  cycles: Curve[];
}

export interface Effects {
  label: string | null;
  /** A model without probabilities gives the share of the rows for which it names the class. */
  measure: 'probability' | 'share' | 'number';
  classes: string[];
  rows: number;
  /** How many of them each mean is over. */
  averaged: number;
  /** The strongest first, or in the order in which they were asked for. */
  effects: Effect[];
  /** All that can be asked for, or the first few thousand. */
  columns: string[];
  warnings: string[];
}

export const effectSchema = z.strictObject({
  columns: z.array(z.string()).optional(),
  /** The class whose probability is given. */
  positive: z.string().optional(),
});
export type EffectOptions = z.infer<typeof effectSchema>;

type Column = UsedColumn & { valueIn(row: Row): Value };

function featureColumn(encoding: Encoding, index: number): Column {
  const valueIn = ({ values, indices }: Row) => values[indices?.indexOf(index) ?? -1] ?? 0;
  return { ...sparseColumn(encoding, index), valueIn };
}

/** Of LIBSVM data, the features that the most rows have. */
function columnsOf(encoding: Encoding, rows: Row[]): Column[] {
  if (isTable(encoding))
    return usedColumns(encoding).map((used, at) => ({ ...used, valueIn: ({ values }) => values[at] }));
  const counts = tally(rows.flatMap(({ indices = [] }) => [...indices]));
  for (const index of encoding.without ?? []) counts.delete(index);
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, SCREENED_COLUMNS + 1);
  return commonest.sort(([a], [b]) => a - b).map(([index]) => featureColumn(encoding, index));
}

function findColumn(encoding: Encoding, all: Column[], name: string): Column {
  const { features, without, columns } = encoding;
  const index = featureIndexIn(name);
  if (!isTable(encoding) && index <= features && !without?.includes(index))
    return featureColumn(encoding, index);
  const names = all.map(({ column }) => column.name);
  const position = columnFinder(names)(name);
  if (position >= 0) return all[position];
  const isKnown = index <= features || columnFinder(columns.map((column) => column.name))(name) >= 0;
  throw new InputError(
    isKnown && (!isTable(encoding) || Number.isNaN(index))
      ? `The model does not use ${quote(name)}, so it has no effect.`
      : `The model has no column ${quote(name)}. It uses ${quoteSome(names, 30)}.`,
    'column',
  );
}

/** Gives an example with another value in the column. */
function setterOf(encoding: Encoding, { column, indices }: UsedColumn) {
  const encode = tableEncoder({ ...encoding, columns: [{ ...column, indices }] });
  const [own, writer] = [new Set(indices), new ExampleWriter()];
  return (x: Example, value: Value): Example => {
    const set = encode([value], x.line);
    writer.begin(x.indices.length + set.indices.length, x.line);
    for (let at = 0; at < x.indices.length; at++)
      if (!own.has(x.indices[at])) writer.add(x.indices[at], x.values[at]);
    set.indices.forEach((index, at) => writer.add(index, set.values[at]));
    return writer.finish();
  };
}

/** That many, evenly spaced. */
const spaced = <Item>(items: Item[], count: number) =>
  count >= items.length
    ? items
    : Array.from({ length: count }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / count)]);

/** The columns that move the scores of a few rows most. */
function* screened(
  columns: Column[],
  most: number,
  rows: Row[],
  predictor: Predictor,
  loaded: LoadedPredictor,
) {
  const scoresOf = (examples: Example[]) => loaded.predict(examples).map((own) => [...own.decisionValues]);
  const tried = spaced(rows, SCREENED_ROWS);
  const before = scoresOf(tried.map(({ x }) => x));
  const changes = new Map<Column, number>();
  for (const column of columns) {
    const grid = gridsOf(column, spaced(rows, BATCH_ROWS).map(column.valueIn)).at(0);
    if (isText(column.column)) changes.set(column, Number.MAX_VALUE);
    if (!grid) continue;
    const set = setterOf(predictor.encoding, column);
    const pointOf = (turn: number) => Math.floor((turn * grid.points.length) / tried.length);
    const after = scoresOf(tried.map(({ x }, turn) => set(x, grid.valueAt(pointOf(turn), NaN))));
    changes.set(
      column,
      sum(after.flatMap((scores, turn) => scores.map((own, c) => Math.abs(own - before[turn][c])))),
    );
    yield 0;
  }
  return [...changes]
    .sort((a, b) => b[1] - a[1])
    .slice(0, most)
    .map(([column]) => column);
}

/** For each class, or for the number, the variance of the effect over the rows' own values. */
function variancesOf(levels: { means: number[]; share: number }[]): number[] {
  const total = sum(levels.map(({ share }) => share)) || 1;
  const over = (read: (means: number[]) => number) =>
    sum(levels.map(({ means, share }) => share * read(means))) / total;
  return levels[0].means.map((_, c) => {
    const centre = over((means) => means[c]);
    return over((means) => (means[c] - centre) ** 2);
  });
}

/** Yields the share of the work that is done. */
export function* effectsOf(
  predictor: Predictor,
  sample: RowSample,
  options: EffectOptions = {},
): Generator<number, Effects> {
  const { encoding, head, hypothesis } = predictor;
  const { classes } = encoding;
  checkWishes(head.target, { positive: options.positive });
  if (!sample.count) throw new InputError('There are no rows to measure the effects on.');
  const isNamed = options.positive !== undefined || (!isNumeric(head) && classes.length <= 2);
  const positive = !isNamed
    ? -1
    : options.positive === undefined
      ? (head.decision?.positive ?? classes.length - 1)
      : classToRank(predictor, options.positive);
  const loaded = new LoadedPredictor(predictor);
  const all = columnsOf(encoding, sample.rows);
  const asked = options.columns?.length
    ? options.columns.map((name) => findColumn(encoding, all, name))
    : null;

  const cost =
    (sizeOf(hypothesis) + 1) * (mean(sample.rows.map(({ x }) => x.values.length)) + classes.length + 16);
  const predictions = Math.min(MOST_PREDICTIONS, MOST_PRODUCTS / cost);
  const affordable = Math.floor(predictions / MOST_POINTS / FEWEST_ROWS);
  const most = Math.max(FEWEST_COLUMNS, Math.min(MOST_COLUMNS, affordable));
  const tried = all.slice(0, SCREENED_COLUMNS);
  const columns =
    asked ?? (all.length > most ? yield* screened(tried, most, sample.rows, predictor, loaded) : all);
  const answerOf = ({ label, probabilities }: Prediction) =>
    isNumeric(head) ? [label] : (probabilities ?? classes.map((_, c) => Number(c === label)));
  const read = columns.some(({ column }) => isText(column)) ? spaced(sample.rows, READ_ROWS) : [];
  const answers = loaded.predict(read.map(({ x }) => x)).map(answerOf);
  const plans = columns.map((column) => {
    const values = sample.rows.map(column.valueIn);
    const grids = isText(column.column)
      ? textGrids(column.column, read.map(column.valueIn), answers)
      : gridsOf(column, values);
    const length = mean(values.map((value) => (typeof value === 'string' ? value.length : 0)));
    return { column, grids, length, gaps: countWhere(values, Number.isNaN) / values.length };
  });
  const points = sum(
    plans.flatMap(({ grids, gaps }) => [Math.sign(gaps), ...grids.map((grid) => grid.points.length)]),
  );

  // Rows that are spaced evenly by their predictions stand for all far better than as many drawn by lot.
  const characters = MOST_POINTS * sum(plans.map(({ length }) => length));
  const count = Math.max(
    FEWEST_ROWS,
    Math.floor(Math.min(predictions / Math.max(1, points), MOST_CHARACTERS / characters)),
  );
  const pool = spaced(sample.rows, 8 * count);
  const rankOf = ({ label, decisionValues: scores }: Prediction) =>
    isNumeric(head) ? label : classes.length > 2 ? label + Math.atan(scores[label]) / Math.PI : scores[0];
  const ranks = loaded.predict(pool.map(({ x }) => x)).map(rankOf);
  const rows = spaced(
    [...pool.keys()].sort((a, b) => ranks[a] - ranks[b]),
    count,
  ).map((at) => pool[at]);

  let done = 0;
  function* meansOf(exampleOf: (row: Row) => Example): Generator<number, number[]> {
    const means = new Array<number>(Math.max(1, classes.length)).fill(0);
    for (let start = 0; start < rows.length; start += BATCH_ROWS) {
      for (const prediction of loaded.predict(rows.slice(start, start + BATCH_ROWS).map(exampleOf)))
        answerOf(prediction).forEach((own, c) => (means[c] += own));
      yield (done + start / rows.length) / points;
    }
    done++;
    return means.map((total) => total / rows.length);
  }

  const effects: Effect[] = [];
  for (const { column, grids, gaps } of plans.filter(({ grids }) => grids.length)) {
    const set = setterOf(encoding, column);
    const measured = [];
    for (const { valueAt, ...grid } of grids) {
      const levels = [];
      for (const [at, point] of grid.points.entries())
        levels.push({
          ...point,
          means: yield* meansOf((row) => set(row.x, valueAt(at, column.valueIn(row)))),
        });
      measured.push({ grid, levels });
    }
    const missing = gaps ? [{ share: gaps, means: yield* meansOf(({ x }) => set(x, NaN)) }] : [];
    const parts = measured.map(({ levels }, at) => variancesOf(at ? levels : [...levels, ...missing]));
    const totals = (own: number[][]) => own[0].map((_, c) => sum(own.map((part) => part[c])));
    // A text's classes go by its words, and its strength by whole texts, which are not shown.
    const [variances, spreads] = (
      isText(column.column) ? [parts.slice(0, 1), parts.slice(1)] : [parts, parts]
    ).map(totals);
    const moved = [...variances.keys()].sort(
      (a, b) => Number(b === positive) - Number(a === positive) || variances[b] - variances[a],
    );
    const shown = moved.slice(0, classes.length > 2 ? MOST_CLASSES : 1);
    const levelOf = <Own extends { means: number[] }>({ means, ...own }: Own) => ({
      ...own,
      effect: means[shown[0]],
      ...(shown.length > 1 && { byClass: shown.map((c) => means[c]) }),
    });
    const [own, ...cycles] = measured
      .filter(({ grid }) => grid.axis !== 'texts')
      .map(({ grid, levels }) => ({ ...grid, points: levels.map(levelOf) }));
    effects.push({
      column: column.column.name,
      classes: isNumeric(head) ? [] : shown.map((c) => classes[c]),
      strength: Math.sqrt(classes.length > 2 ? sum(spreads) : spreads[shown[0]]),
      ...{ ...own, missing: missing.map(levelOf).at(0), cycles },
    });
  }

  const empty = plans.flatMap(({ column, grids }) => (grids.length ? [] : column.column.name));
  const among = all.length > tried.length ? `${isTable(encoding) ? 'first' : 'commonest'} ` : '';
  return {
    label: encoding.label,
    measure: isNumeric(head) ? 'number' : head.calibration ? 'probability' : 'share',
    ...{ classes, rows: sample.count, averaged: rows.length },
    effects: asked ? effects : effects.sort((a, b) => b.strength - a.strength),
    columns: tried.map(({ column }) => column.name),
    warnings: [
      ...(empty.length ? [`The data has no values to go through in ${quoteSome(empty)}.`] : []),
      ...(!asked && all.length > most
        ? [
            `These are the ${most} of the ${among}${counted(tried.length, 'column')} that moved a few rows most. Name any other to see it.`,
          ]
        : []),
    ],
  };
}
