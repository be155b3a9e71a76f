import type { Chunk, Column, DataDescription } from './dataset.ts';
import { formatDate } from './table/dates.ts';

function cellText({ type, categories }: Column, value: number): string {
  if (Number.isNaN(value)) return '';
  if (type === 'category') return categories?.[value] ?? '';
  return type === 'date' ? formatDate(value) : String(value);
}

/** Stored rows as text again: the columns in use, and the label last. */
export function rowCells({ columns, classes, label }: DataDescription) {
  const used = [...columns.entries()].filter(([, { type }]) => type !== 'ignored');
  return {
    header: [...(columns.length ? used.map(([, { name }]) => name) : ['features']), label ?? 'label'],
    cellsOf({ starts, indices, values, labels }: Chunk, row: number): string[] {
      const stored = new Map<number, number>();
      for (let i = starts[row]; i < starts[row + 1]; i++) stored.set(indices[i], values[i]);
      const cells = columns.length
        ? used.map(([position, column]) => cellText(column, stored.get(position) ?? 0))
        : [Array.from(stored, (pair) => pair.join(':')).join(' ')];
      return [...cells, classes[labels[row]]?.name ?? ''];
    },
  };
}
