// The groups of rows on which a model does clearly worse than on the others, by more than chance would explain.
import { formatPercent, formatRoughly } from '../core/format.ts';
import { dot, evidenceOf, quantile, sum } from '../core/statistics.ts';
import { Grouping, type GroupValue, type KeyedColumn, OTHER_GROUP } from '../data/grouping.ts';
import { counted, quote } from '../data/wording.ts';

/** About how often a model that does equally well everywhere may be given a weak spot. */
const FALSE_ALARMS = 0.01;
/** A spot multiplies the odds of a failure by at least this, and leaves at least that share of the rows outside it. */
const [LEAST_ODDS, LEAST_OUTSIDE] = [1.5, 0.25];
/** A number fails on the share of the rows with the largest errors, and a spot raises its mean error by that factor. */
const [LARGE_ERRORS, LEAST_RISE] = [0.2, 1.2];
/** Two spots are one if they share this much of the rows that either has. */
const SAME_ROWS = 0.7;
const MOST_SPOTS = 5;
const BINNED_ROWS = 4096;

export interface WeakSpot extends GroupValue {
  column: string;
  metric: 'error' | 'recall' | 'mae';
  /** The rows there that the metric counts, which for recall are the positive ones. */
  examples: number;
  score: number;
  elsewhere: number;
  description: string;
}

export interface JudgedRows {
  columns: KeyedColumn[];
  /** By column, then by row. */
  keys: Float64Array[];
  /** 1 for a mistake, or the size of a number's error. */
  losses: number[];
  /** Of two classes, the positive one's name and rows. */
  positive?: { name: string; rows: number[] };
  /** The same for rows whose errors go together. */
  clusters: (number | undefined)[];
}

interface Grouped {
  grouping: Grouping;
  groups: Uint8Array;
}

/** The sum of the squares of the clusters' totals. */
function clusterSquares(values: number[], clusters: JudgedRows['clusters']): number {
  const totals = new Map<number, number>();
  let alone = 0;
  values.forEach((value, at) => {
    const cluster = clusters[at];
    if (cluster === undefined) alone += value ** 2;
    else totals.set(cluster, (totals.get(cluster) ?? 0) + value);
  });
  return alone + sum(Array.from(totals.values(), (total) => total ** 2));
}

/** How many times the variance of a sum of these 0s and 1s is that of independent rows. */
function clustering(flags: number[], clusters: JudgedRows['clusters']): number {
  const share = sum(flags) / flags.length;
  const centred = flags.map((flag) => flag - share);
  return clusterSquares(centred, clusters) / (flags.length * share * (1 - share));
}

/** Each group alone, and each run of neighbouring ranges. */
function candidatesOf({ size, others, column }: Grouping): [first: number, last: number][] {
  return Array.from({ length: size }).flatMap((_, first) => {
    const length = column.names || first >= others ? Number(first !== others) : others - first;
    return Array.from({ length }, (_, step): [number, number] => [first, first + step]);
  });
}

/** The best spot of each column, among `rows`, whose evidence is at least `needed`. The clearest comes first. */
function spotsAmong(rows: number[], all: Grouped[], judged: JudgedRows, limit: number, needed: number) {
  const losses = rows.map((row) => judged.losses[row]);
  const fails = losses.map((loss) => Number(loss > limit));
  const clusters = rows.map((row) => judged.clusters[row]);
  const [count, failures, total] = [rows.length, sum(fails), sum(losses)];
  const meanSize = clusterSquares(new Array<number>(count).fill(1), clusters) / count;
  const correlation = meanSize > 1 ? Math.max(0, (clustering(fails, clusters) - 1) / (meanSize - 1)) : 0;

  return all
    .flatMap(({ grouping, groups }) => {
      const sums = [0, 1, 2].map(() => new Array<number>(grouping.size).fill(0));
      rows.forEach((row, at) => {
        sums[0][groups[row]]++;
        sums[1][groups[row]] += fails[at];
        sums[2][groups[row]] += losses[at];
      });
      const found = candidatesOf(grouping).flatMap(([first, last]) => {
        const [size, failed, loss] = sums.map((own) => sum(own.slice(first, last + 1)));
        const [outside, failedOutside] = [count - size, failures - failed];
        const isWorse = failed * (outside - failedOutside) > LEAST_ODDS * failedOutside * (size - failed);
        const [score, elsewhere] = [loss / size, (total - loss) / outside];
        if (!isWorse || outside < LEAST_OUTSIDE * count || (limit > 0 && score < LEAST_RISE * elsewhere))
          return [];
        const evidence = evidenceOf([failed, size], [failedOutside, outside]);
        return { first, last, size, score, elsewhere, evidence };
      });
      const best = found.sort((a, b) => b.evidence - a.evidence).at(0);
      if (!best || best.evidence < needed) return [];
      const inside = rows.map((row) => Number(groups[row] >= best.first && groups[row] <= best.last));
      // Moulton's factor: rows that fail together count for less, as far as they also share the column's value.
      const evidence = best.evidence / Math.max(1, 1 + correlation * (clustering(inside, clusters) - 1));
      return evidence < needed ? [] : { ...best, evidence, grouping, inside: Uint8Array.from(inside) };
    })
    .sort((a, b) => b.evidence - a.evidence);
}

/** Columns that say the same, such as "married" and "husband", would fill the list with one spot. */
function distinct<Spot extends { inside: Uint8Array; size: number }>(spots: Spot[]): Spot[] {
  const kept: Spot[] = [];
  const isSame = (a: Spot, b: Spot) => {
    const shared = dot(a.inside, b.inside);
    return shared >= SAME_ROWS * (a.size + b.size - shared);
  };
  for (const spot of spots)
    if (kept.length < MOST_SPOTS && !kept.some((own) => isSame(own, spot))) kept.push(spot);
  return kept;
}

function describe(spot: Omit<WeakSpot, 'description'>, { names }: KeyedColumn, positive = ''): string {
  const { column, value, metric, examples, score, elsewhere } = spot;
  const where = `Where ${quote(column)} is ${value === null ? 'missing' : names && value !== OTHER_GROUP ? quote(String(value)) : value}`;
  const format = (figure: number) =>
    metric === 'mae'
      ? formatRoughly(figure)
      : formatPercent(figure, Math.min(score, elsewhere) < 0.1 ? 1 : 0);
  const finding = {
    error: `is wrong on ${format(score)} of ${counted(examples, 'row')}`,
    recall: `finds ${format(score)} of the ${counted(examples, 'row')} of ${quote(positive)}`,
    mae: `is off by ${format(score)} on average over ${counted(examples, 'row')}`,
  }[metric];
  return `${where}, it ${finding}, against ${format(elsewhere)} elsewhere.`;
}

export function weakSpots(judged: JudgedRows, isNumeric: boolean): WeakSpot[] {
  const { columns, keys, losses, positive } = judged;
  const stride = Math.ceil(losses.length / BINNED_ROWS);
  const all = columns.map((column, at) => {
    const grouping = new Grouping(
      column,
      keys[at].filter((_, row) => row % stride === 0),
    );
    return { grouping, groups: new Uint8Array(losses.length).map((_, row) => grouping.add(keys[at][row])) };
  });
  const searches: [WeakSpot['metric'], number[]][] = [[isNumeric ? 'mae' : 'error', [...losses.keys()]]];
  if (positive) searches.push(['recall', positive.rows]);
  const tests = searches.length * sum(all.map(({ grouping }) => candidatesOf(grouping).length));
  const limit = isNumeric ? quantile(losses, 1 - LARGE_ERRORS) : 0;

  return searches.flatMap(([metric, rows]) =>
    distinct(spotsAmong(rows, all, judged, limit, Math.log(tests / FALSE_ALARMS))).map((found) => {
      const { grouping, first, last, size: examples } = found;
      const [score, elsewhere] = [found.score, found.elsewhere].map((own) =>
        metric === 'recall' ? 1 - own : own,
      );
      const column = grouping.column.name;
      const spot = { column, ...grouping.valueOf(first, last), metric, examples, score, elsewhere };
      return { ...spot, description: describe(spot, grouping.column, positive?.name) };
    }),
  );
}
