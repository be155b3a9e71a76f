// A small summary of each column's training values, with which later data is compared.
import { sum } from '../../core/statistics.ts';
import type { Value } from '../columns/cell.ts';
import { tally } from '../counting.ts';
import type { DataDescription } from '../dataset.ts';
import { type Encoding, type Summary, usedColumns } from './schema.ts';
import type { RowStatistics } from './statistics.ts';
import { widthOf } from './steps.ts';
import { TableRows, translated } from './table-rows.ts';
import { lowerBound } from './transform.ts';

const BINS = 20;
/** A quantity's summary comes from about this many of its cells. */
const SUMMARISED_CELLS = 4096;

/** More cells of a column. The values of a quantity ascend, and those of a category are its positions. */
interface Cells {
  values: number[];
  counts: number[];
  missing: number;
}

/** A value as a summary counts it. */
export const summaryValue = (value: Value) => (typeof value === 'string' ? 0 : value);

/** The cells of each of the data's columns. Take them before a refit, which adds made-up ones to a quantity. */
export function cellsOf({ columns }: DataDescription, { valuesOf, rows }: RowStatistics): Cells[] {
  return columns.map(({ categories }, position) => {
    const { quantity, counts, terms } = valuesOf(position);
    if (terms) return { values: [0], counts: [terms.texts], missing: rows - terms.texts };
    if (categories) return { values: [...categories.keys()], counts, missing: rows - sum(counts) };
    return { ...quantity.distribution(SUMMARISED_CELLS), missing: quantity.missing };
  });
}

/** Adds the cells of that data to the encoding's summaries. */
export function withCells(encoding: Encoding, description: DataDescription, cells: Cells[]): Encoding {
  const { links } = new TableRows(encoding, description);
  return summarised(encoding, (at) => {
    const own = cells[links[at].source];
    return { ...own, values: own.values.map((value) => translated(links[at], value)) };
  });
}

/** For rows that were given one by one, each with a value for every column in use. */
export function withValues(encoding: Encoding, rows: Value[][]): Encoding {
  return summarised(encoding, (at) => {
    const present = rows.map((row) => summaryValue(row[at])).filter((value) => !Number.isNaN(value));
    const counts = tally(present.sort((a, b) => a - b));
    return {
      values: [...counts.keys()],
      counts: [...counts.values()],
      missing: rows.length - present.length,
    };
  });
}

/** `cellsAt` is asked for each column in use. */
function summarised(encoding: Encoding, cellsAt: (at: number) => Cells): Encoding {
  const summaries = encoding.columns.map((_, position) => encoding.summaries?.[position] ?? null);
  usedColumns(encoding).forEach(({ column, type, position }, at) => {
    const [step] = type.lower(column).steps;
    summaries[position] =
      step.op === 'scale'
        ? withQuantities(summaries[position], cellsAt(at))
        : withCategories(summaries[position], cellsAt(at), step.op === 'terms' ? 1 : widthOf(step));
  });
  return { ...encoding, summaries };
}

function withCategories(earlier: Summary | null, cells: Cells, categories: number): Summary {
  const counts = Array.from({ length: categories }, (_, at) => earlier?.counts[at] ?? 0);
  cells.values.forEach((position, at) => position >= 0 && (counts[position] += cells.counts[at]));
  return { counts, missing: (earlier?.missing ?? 0) + cells.missing };
}

/** Edges are added only outside the earlier ones, and bins only ever merge, so no error builds up over many additions. */
function withQuantities(earlier: Summary | null, cells: Cells): Summary {
  const old = earlier?.edges ?? [];
  const [low, high] = [old[0] ?? Infinity, old.at(-1) ?? -Infinity];
  // A few distinct values are known exactly, so any may come between them.
  const added = cells.values.filter((value) => !earlier?.isBinned || value < low || value > high);
  const edges = Array.from(Float64Array.from(new Set([...old, ...added])).sort());
  const counts = edges.map(() => 0);
  old.forEach((edge, at) => (counts[lowerBound(edges, edge)] += earlier?.counts[at] ?? 0));
  cells.values.forEach((value, at) => (counts[lowerBound(edges, value)] += cells.counts[at]));

  const missing = (earlier?.missing ?? 0) + cells.missing;
  if (edges.length <= BINS && !earlier?.isBinned) return { edges, counts: counts.map(Math.round), missing };
  const merged = { edges: [] as number[], counts: [] as number[], missing, isBinned: true };
  const size = sum(counts) / BINS;
  let held = 0;
  for (const [at, edge] of edges.entries()) {
    held += counts[at];
    if (at > 0 && at < edges.length - 1 && held + counts[at + 1] <= size) continue;
    merged.edges.push(edge);
    merged.counts.push(Math.round(held));
    held = 0;
  }
  return merged;
}

/** So many values, in ascending order, that are spread as the training cells that were not missing. */
export function valuesLike({ edges, counts, isBinned }: Summary, length: number): number[] {
  const total = sum(counts);
  let [bin, below] = [0, 0];
  return Array.from({ length: total > 0 ? length : 0 }, (_, at) => {
    const rank = ((at + 0.5) / length) * total;
    while (rank > below + counts[bin]) below += counts[bin++];
    if (!edges) return bin;
    const from = isBinned && bin > 0 ? edges[bin - 1] : edges[bin];
    return from + ((rank - below) / counts[bin]) * (edges[bin] - from);
  });
}
