import type { Chunk, ClassCount, Column } from './dataset.ts';
import { formatDate } from './table/dates.ts';
import { tally } from './table/table.ts';

const BINS = 12;

export function valuesByColumn(chunks: Chunk[], width: number): number[][] {
  const columns = Array.from({ length: width }, (): number[] => []);
  for (const { starts, indices, values } of chunks) {
    for (let row = 0; row + 1 < starts.length; row++) {
      for (let column = 0, cell = starts[row]; column < width; column++) {
        const value = cell < starts[row + 1] && indices[cell] === column ? values[cell++] : 0;
        if (!Number.isNaN(value)) columns[column].push(value);
      }
    }
  }
  return columns;
}

export function histogram({ type, categories }: Column, values: number[]): ClassCount[] {
  if (type === 'ignored' || values.length === 0) return [];
  const counts = [...tally(values)];
  if (categories)
    return commonestFirst(counts.map(([position, count]) => ({ name: categories[position], count })));
  const nameOf = type === 'date' ? formatDate : (value: number) => String(Number(value.toPrecision(4)));
  counts.sort(([a], [b]) => a - b);
  if (counts.length <= BINS) return counts.map(([value, count]) => ({ name: nameOf(value), count }));

  const low = counts[0][0];
  const step = counts[counts.length - 1][0] / BINS - low / BINS;
  const edge = (bin: number) =>
    nameOf(type === 'date' && step >= 1 ? Math.round(low + bin * step) : low + bin * step);
  const bins = Array.from({ length: BINS }, (_, bin) => ({
    name: `${edge(bin)} to ${edge(bin + 1)}`,
    count: 0,
  }));
  for (const [value, count] of counts)
    bins[Math.min(BINS - 1, Math.floor((value - low) / step) || 0)].count += count;
  return bins;
}

export function commonestFirst(counts: ClassCount[]): ClassCount[] {
  return counts.toSorted((a, b) => b.count - a.count).slice(0, BINS);
}
