// The two passes of an SMO step (see svm/solver.ts). Each looks for a best entry. A new best is rare, so they test eight
// entries at once, and look for the single one only at the end. They may pass the end by seven, where the bars
// must be infinite.
import { addProduct, at, entry } from './lanes';

/** Stands in for a curvature that is zero (equal rows) or negative (an indefinite kernel). */
const FLAT = memory.data<f64>([1e-12]);

function largerLane(pair: v128): v128 {
  return f64x2.pmax(pair, v128.shuffle<f64>(pair, pair, 1, 0));
}

/** Updates two entries of g, and returns them less their bars. */
function descend(g: usize, riseBar: usize, rowI: usize, rowJ: usize, steps: v128, offset: usize): v128 {
  const change = f64x2.sub(v128.load(rowJ + offset), v128.load(rowI + offset));
  const slope = addProduct(v128.load(g + offset), steps, change);
  v128.store(g + offset, slope);
  return f64x2.sub(slope, v128.load(riseBar + offset));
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
  for (let first = 0; first < length; first += 8) {
    const offset = at(0, first);
    let top = f64x2.pmax(best, descend(g, riseBar, rowI, rowJ, steps, offset));
    top = f64x2.pmax(top, descend(g, riseBar, rowI, rowJ, steps, offset + 16));
    top = f64x2.pmax(top, descend(g, riseBar, rowI, rowJ, steps, offset + 32));
    top = f64x2.pmax(top, descend(g, riseBar, rowI, rowJ, steps, offset + 48));
    if (!v128.any_true(f64x2.gt(top, best))) continue;
    best = largerLane(top);
    steepest = first;
  }
  if (steepest < 0) return -1;
  while (entry(g, steepest) - entry(riseBar, steepest) < f64x2.extract_lane(best, 0)) steepest++;
  return steepest;
}

function violationOf(slopeI: v128, g: usize, fallBar: usize, offset: usize): v128 {
  const violation = f64x2.sub(f64x2.sub(slopeI, v128.load(g + offset)), v128.load(fallBar + offset));
  return f64x2.pmax(f64x2.splat(0), violation);
}

function curvatureOf(diagonalI: v128, diagonal: usize, rowI: usize, offset: usize): v128 {
  const between = v128.load(rowI + offset);
  return f64x2.sub(f64x2.add(diagonalI, v128.load(diagonal + offset)), f64x2.add(between, between));
}

/** Whether the gain may be above the best. It spares the division. */
function mayBeat(best: v128, violation: v128, curvature: v128): v128 {
  return f64x2.gt(f64x2.mul(violation, violation), f64x2.mul(best, curvature));
}

function gainOf(violation: v128, curvature: v128): v128 {
  return f64x2.div(f64x2.mul(violation, violation), f64x2.pmax(curvature, v128.load64_splat(FLAT)));
}

/** The curvature of the objective along the line on which i rises and j falls. */
export function curvatureBetween(diagonal: usize, rowI: usize, i: i32, j: i32): f64 {
  return max(entry(diagonal, i) + entry(diagonal, j) - 2 * entry(rowI, j), load<f64>(FLAT));
}

/**
 * The j with the largest violation²/curvature, where violation = g[i] − g[j] − fallBar[j] > 0.
 * It is −1 if no violation is above the tolerance.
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
  let largest = f64x2.splat(0);
  let best = largest;
  let partner = -1;
  for (let first = 0; first < length; first += 8) {
    const offset = at(0, first);
    const a = violationOf(slopeI, g, fallBar, offset);
    const b = violationOf(slopeI, g, fallBar, offset + 16);
    const c = violationOf(slopeI, g, fallBar, offset + 32);
    const d = violationOf(slopeI, g, fallBar, offset + 48);
    largest = f64x2.pmax(largest, f64x2.pmax(f64x2.pmax(a, b), f64x2.pmax(c, d)));
    const curveA = curvatureOf(diagonalI, diagonal, rowI, offset);
    const curveB = curvatureOf(diagonalI, diagonal, rowI, offset + 16);
    const curveC = curvatureOf(diagonalI, diagonal, rowI, offset + 32);
    const curveD = curvatureOf(diagonalI, diagonal, rowI, offset + 48);
    const hits = v128.or(mayBeat(best, a, curveA), mayBeat(best, b, curveB));
    if (!v128.any_true(v128.or(hits, v128.or(mayBeat(best, c, curveC), mayBeat(best, d, curveD))))) continue;
    let top = f64x2.pmax(f64x2.pmax(best, gainOf(a, curveA)), gainOf(b, curveB));
    top = f64x2.pmax(f64x2.pmax(top, gainOf(c, curveC)), gainOf(d, curveD));
    if (v128.any_true(f64x2.gt(top, best))) partner = first;
    best = largerLane(top);
  }
  if (partner < 0 || !v128.any_true(f64x2.gt(largest, f64x2.splat(tolerance)))) return -1;
  let found = 0;
  for (; !found; partner += 2) {
    const offset = at(0, partner);
    const gain = gainOf(
      violationOf(slopeI, g, fallBar, offset),
      curvatureOf(diagonalI, diagonal, rowI, offset),
    );
    found = i64x2.bitmask(f64x2.eq(gain, best));
  }
  return partner - 2 + ctz(found);
}

/** out[k] = source[positions[k]], for 32-bit positions. They ascend, so out may overlap source from below. */
export function gather(out: usize, source: usize, positions: usize, length: i32): void {
  const end = at(out, length);
  for (const wholeEnd = at(out, length & ~3); out < wholeEnd; out += 32, positions += 16) {
    store<u64>(out, load<u64>(at(source, load<i32>(positions))));
    store<u64>(out, load<u64>(at(source, load<i32>(positions, 4))), 8);
    store<u64>(out, load<u64>(at(source, load<i32>(positions, 8))), 16);
    store<u64>(out, load<u64>(at(source, load<i32>(positions, 12))), 24);
  }
  for (; out < end; out += 8, positions += 4) store<u64>(out, load<u64>(at(source, load<i32>(positions))));
}
