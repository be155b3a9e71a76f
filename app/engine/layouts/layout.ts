import type { Example } from '../../core/example.ts';
import type { Vector } from '../vector.ts';

/**
 * One way to arrange stored vectors for kernel rows. All layouts add the same terms in the same order, so they give
 * the same bits, and a support set may move from one to another at any time.
 */
export interface Layout {
  readonly bytes: number;
  canStore(x: Example): boolean;
  canQuery(x: Example): boolean;
  /** Stores in the first free slot, or over `previous`, of which only the indices matter. */
  store(slot: number, x: Example, previous?: Example): void;
  /** Fills `out`, whose length is the number of stored vectors. `norm` is that of x. */
  row(x: Example, out: Vector, norm: number): void;
  /** These rows will be asked for next, in this order. */
  lookAhead?(queries: readonly Example[]): void;
  release(): void;
}

export function widthOf({ indices }: Example): number {
  return indices.length ? indices[indices.length - 1] + 1 : 0;
}
