// Merging a·k(x, ·) + b·k(xⱼ, ·) into one term at z = xⱼ + h(x − xⱼ), under the Gaussian kernel. With k = k(x, xⱼ),
// the best weight for z is a·k^((1 − h)²) + b·k^(h²), and h makes that weight as large as it can be. The weights a and b
// have an entry for each output, and enter only through A = ‖a‖², B = ‖b‖² and P = a·b.
import type { Example } from '../../core/example.ts';
import type { Vector } from '../../engine/vector.ts';

const H_TOLERANCE = 1e-3;
const MAX_STEPS = 30;

export interface Merge {
  /** The partner's slot. */
  j: number;
  h: number;
  /** k(x, z) */
  newShare: number;
  /** k(xⱼ, z) */
  oldShare: number;
  /** The squared norm of the change to f. */
  lost: number;
}

/** Finds h by mean shift from the heavier end. Every step raises the merged weight. */
function mergeWith(j: number, A: number, B: number, P: number, k: number): Merge {
  const logK = Math.log(Math.max(k, Number.MIN_VALUE));
  let h = 0;
  let newShare = k;
  let oldShare = 1;
  for (let step = 0; ; step++) {
    const pull = newShare * (A * newShare + P * oldShare);
    const merged = pull + oldShare * (B * oldShare + P * newShare);
    const next = pull / merged;
    if (step === MAX_STEPS || Math.abs(next - h) <= H_TOLERANCE * next) {
      return { j, h, newShare, oldShare, lost: A + B + 2 * P * k - merged };
    }
    h = next;
    newShare = Math.exp(logK * (1 - h) * (1 - h));
    oldShare = Math.exp(logK * h * h);
  }
}

/**
 * The kernel value that a partner needs if it is to lose less than this share of A. At any distance an equal weight
 * loses least: 2A(1 − √k)², as long as k > e⁻².
 */
function nearEnough(share: number): number {
  const root = 1 - Math.sqrt(Math.max(share, 0) / 2);
  return root > 1 / Math.E ? root * root : -1;
}

/** Among the stored vectors of the same sign (P > 0), none of them lighter than the new one. */
export function cheapestMerge(A: number, squares: Vector, overlaps: Vector, row: Vector): Merge | undefined {
  const [B, P, k] = [squares.data, overlaps.data, row.data];
  const { length } = row;
  // The nearest goes first, since it rules out most of the others.
  let nearest = -1;
  let bar = -1;
  for (let j = 0; j < length; j++) {
    if (k[j] <= bar || P[j] <= 0) continue;
    nearest = j;
    bar = k[j];
  }
  if (nearest < 0) return undefined;
  let best = mergeWith(nearest, A, B[nearest], P[nearest], bar);
  bar = nearEnough(best.lost / A);
  for (let j = 0; j < length; j++) {
    if (k[j] <= bar || P[j] <= 0 || j === nearest) continue;
    const merge = mergeWith(j, A, B[j], P[j], k[j]);
    if (merge.lost >= best.lost) continue;
    best = merge;
    bar = nearEnough(best.lost / A);
  }
  return best;
}

/** from + h(to − from). It is no row of the data, so it has no line. */
export function between(from: Example, to: Example, h: number): Example {
  const indices = new Int32Array(from.indices.length + to.indices.length);
  const values = new Float64Array(indices.length);
  let count = 0;
  for (let i = 0, j = 0; i < from.indices.length || j < to.indices.length;) {
    const fromIndex = i < from.indices.length ? from.indices[i] : Infinity;
    const toIndex = j < to.indices.length ? to.indices[j] : Infinity;
    const start = fromIndex <= toIndex ? from.values[i++] : 0;
    const end = toIndex <= fromIndex ? to.values[j++] : 0;
    indices[count] = Math.min(fromIndex, toIndex);
    values[count] = start + h * (end - start);
    if (values[count] !== 0) count++;
  }
  return { indices: indices.subarray(0, count), values: values.subarray(0, count), line: 0 };
}
