// The two passes of an SMO step (see svm/solver.ts). Each looks for a best entry. A new best is rare, so they test four
// entries at once and look at single ones only on a hit. They may pass the end by three.
import { addProduct, at } from './lanes';

/** Stands in for a curvature that is zero (equal rows) or negative (an indefinite kernel). */
const FLAT: f64 = 1e-12;

function descend(g: usize, rowI: usize, rowJ: usize, steps: v128, offset: usize): v128 {
  const change = f64x2.sub(v128.load(rowJ + offset), v128.load(rowI + offset));
  const slope = addProduct(v128.load(g + offset), steps, change);
  v128.store(g + offset, slope);
  return slope;
}

/** g −= step·(rowI − rowJ). Returns the first k with the largest g[k] − riseBar[k], or −1 if all are barred. */
export function stepAndFindSteepest(
  g: usize,
  riseBar: usize,
  rowI: usize,
  rowJ: usize,
  step: f64,
  length: i32,
): i32 {
  const steps = f64x2.splat(step);
  let best = f64x2.splat(-Infinity);
  let steepest = -1;
  for (let first = 0; first < length; first += 4) {
    const offset = at(0, first);
    const a = f64x2.sub(descend(g, rowI, rowJ, steps, offset), v128.load(riseBar + offset));
    const b = f64x2.sub(descend(g, rowI, rowJ, steps, offset + 16), v128.load(riseBar + offset, 16));
    if (!v128.any_true(v128.or(f64x2.gt(a, best), f64x2.gt(b, best)))) continue;
    for (let k = first; k < min(first + 4, length); k++) {
      const slope = load<f64>(at(g, k)) - load<f64>(at(riseBar, k));
      if (slope > f64x2.extract_lane(best, 0)) {
        best = f64x2.splat(slope);
        steepest = k;
      }
    }
  }
  return steepest;
}

function violationOf(slopeI: v128, g: usize, fallBar: usize, offset: usize): v128 {
  return f64x2.sub(f64x2.sub(slopeI, v128.load(g + offset)), v128.load(fallBar + offset));
}

function curvatureOf(diagonalI: v128, diagonal: usize, rowI: usize, offset: usize): v128 {
  const entry = v128.load(rowI + offset);
  return f64x2.sub(f64x2.add(diagonalI, v128.load(diagonal + offset)), f64x2.add(entry, entry));
}

/** violation²/curvature > best, without the division. */
function gainsMore(violation: v128, curvature: v128, best: v128, flat: v128): v128 {
  return f64x2.gt(f64x2.mul(violation, f64x2.abs(violation)), f64x2.mul(best, f64x2.pmax(curvature, flat)));
}

/** The curvature of the objective along the line on which i rises and j falls. */
export function curvatureBetween(diagonal: usize, rowI: usize, i: i32, j: i32): f64 {
  return max(load<f64>(at(diagonal, i)) + load<f64>(at(diagonal, j)) - 2 * load<f64>(at(rowI, j)), FLAT);
}

/**
 * The j with the largest violation²/curvature, where violation = g[i] − g[j] − fallBar[j] > 0.
 * It is −1 if no violation is above the tolerance. Past the end, fallBar must be infinite.
 */
export function findPartner(
  g: usize,
  fallBar: usize,
  diagonal: usize,
  rowI: usize,
  i: i32,
  tolerance: f64,
  length: i32,
): i32 {
  const slopeI = v128.load64_splat(at(g, i));
  const diagonalI = v128.load64_splat(at(diagonal, i));
  const flat = f64x2.splat(FLAT);
  let largest = f64x2.splat(0);
  let best = largest;
  let partner = -1;
  for (let first = 0; first < length; first += 4) {
    const offset = at(0, first);
    const a = violationOf(slopeI, g, fallBar, offset);
    const b = violationOf(slopeI, g, fallBar, offset + 16);
    largest = f64x2.pmax(f64x2.pmax(largest, a), b);
    const hitA = gainsMore(a, curvatureOf(diagonalI, diagonal, rowI, offset), best, flat);
    const hitB = gainsMore(b, curvatureOf(diagonalI, diagonal, rowI, offset + 16), best, flat);
    if (!v128.any_true(v128.or(hitA, hitB))) continue;
    for (let k = first; k < min(first + 4, length); k++) {
      const violation = load<f64>(at(g, i)) - load<f64>(at(g, k)) - load<f64>(at(fallBar, k));
      const gain = (violation * abs(violation)) / curvatureBetween(diagonal, rowI, i, k);
      if (gain > f64x2.extract_lane(best, 0)) {
        best = f64x2.splat(gain);
        partner = k;
      }
    }
  }
  return v128.any_true(f64x2.gt(largest, f64x2.splat(tolerance))) ? partner : -1;
}

/** out[k] = source[positions[k]], for 32-bit positions. They ascend, so out may overlap source from below. */
export function gather(out: usize, source: usize, positions: usize, length: i32): void {
  for (const end = at(out, length); out < end; out += 8, positions += 4) {
    store<u64>(out, load<u64>(at(source, load<i32>(positions))));
  }
}
