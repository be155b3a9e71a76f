// Solves with a lower triangular matrix packed row by row. Four rows go together, to share the loads of the vector.
// Each entry waits for those before it, so a division is done ahead, as a reciprocal, where nothing waits for it.
import { addProduct, at, entry, rowOf, sumLanes } from './lanes';
import { addScaled } from './vectors';

/** a times the pair at one address, plus b times the pair at another. */
function combine(a: v128, first: usize, b: v128, second: usize): v128 {
  return addProduct(f64x2.mul(a, v128.load(first)), b, v128.load(second));
}

/** z = L⁻¹z */
export function solveForward(factor: usize, size: i32, z: usize): void {
  for (let i = 0; i < size; i += 4) {
    // A short last block repeats its last row.
    let r0 = rowOf(factor, i);
    let r1 = rowOf(factor, min(i + 1, size - 1));
    let r2 = rowOf(factor, min(i + 2, size - 1));
    let r3 = rowOf(factor, min(i + 3, size - 1));
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    const own = at(z, i);
    for (let known = z; known < own; known += 32, r0 += 32, r1 += 32, r2 += 32, r3 += 32) {
      const a = v128.load(known);
      const b = v128.load(known, 16);
      s0 = f64x2.add(s0, combine(a, r0, b, r0 + 16));
      s1 = f64x2.add(s1, combine(a, r1, b, r1 + 16));
      s2 = f64x2.add(s2, combine(a, r2, b, r2 + 16));
      s3 = f64x2.add(s3, combine(a, r3, b, r3 + 16));
    }
    const z0 = (entry(own, 0) - sumLanes(s0)) * (1 / entry(r0, 0));
    store<f64>(own, z0);
    if (i + 1 == size) break;
    const z1 = (entry(own, 1) - sumLanes(s1) - z0 * entry(r1, 0)) * (1 / entry(r1, 1));
    store<f64>(own, z1, 8);
    if (i + 2 == size) break;
    const z2 = (entry(own, 2) - sumLanes(s2) - z0 * entry(r2, 0) - z1 * entry(r2, 1)) * (1 / entry(r2, 2));
    store<f64>(own, z2, 16);
    if (i + 3 == size) break;
    const rest = entry(own, 3) - sumLanes(s3) - z0 * entry(r3, 0) - z1 * entry(r3, 1) - z2 * entry(r3, 2);
    store<f64>(own, rest * (1 / entry(r3, 3)), 24);
  }
}

/** z = L⁻ᵀz */
export function solveBackward(factor: usize, size: i32, z: usize): void {
  for (; size & 3; size--) {
    const row = rowOf(factor, size - 1);
    const solved = entry(z, size - 1) / entry(row, size - 1);
    store<f64>(at(z, size - 1), solved);
    addScaled(z, row, -solved, size - 1);
  }
  for (let i = size - 4; i >= 0; i -= 4) {
    let r0 = at(rowOf(factor, i), i);
    let r1 = at(rowOf(factor, i + 1), i);
    let r2 = at(rowOf(factor, i + 2), i);
    let r3 = at(rowOf(factor, i + 3), i);
    let own = at(z, i);
    const z3 = entry(own, 3) * (1 / entry(r3, 3));
    const z2 = (entry(own, 2) - z3 * entry(r3, 2)) * (1 / entry(r2, 2));
    const z1 = (entry(own, 1) - z3 * entry(r3, 1) - z2 * entry(r2, 1)) * (1 / entry(r1, 1));
    const z0 =
      (entry(own, 0) - z3 * entry(r3, 0) - z2 * entry(r2, 0) - z1 * entry(r1, 0)) * (1 / entry(r0, 0));
    store<f64>(own, z0);
    store<f64>(own, z1, 8);
    store<f64>(own, z2, 16);
    store<f64>(own, z3, 24);
    const d0 = f64x2.splat(z0);
    const d1 = f64x2.splat(z1);
    const d2 = f64x2.splat(z2);
    const d3 = f64x2.splat(z3);
    // Downwards, so that the entries which the next block needs are ready first.
    while (own > z) {
      own -= 32;
      r0 -= 32;
      r1 -= 32;
      r2 -= 32;
      r3 -= 32;
      const high = f64x2.add(combine(d0, r0 + 16, d1, r1 + 16), combine(d2, r2 + 16, d3, r3 + 16));
      v128.store(own, f64x2.sub(v128.load(own, 16), high), 16);
      const low = f64x2.add(combine(d0, r0, d1, r1), combine(d2, r2, d3, r3));
      v128.store(own, f64x2.sub(v128.load(own), low));
    }
  }
}
