// Which of a model's training files a stored vector comes from.
import { type Example, lineOf, originOf } from '../core/example.ts';
import type { Origin } from './views.ts';

/** `file` is null for a model that has seen one file only, and for a vector that was never a row. */
export function sourceOf(vector: Example, origins: Origin[]): { line: number; file: string | null } {
  const line = lineOf(vector);
  if (origins.length < 2 || line === 0) return { line, file: null };
  const origin = originOf(vector);
  const candidates = origins.filter(({ marked }, at) => (origin > 0 ? at === origin : !marked));
  return { line, file: [...new Set(candidates.map(({ data }) => data))].join(' or ') };
}
