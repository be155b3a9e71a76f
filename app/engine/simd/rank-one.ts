// Changes a packed Cholesky factor by a term of rank one, after Gill, Golub, Murray and Saunders 1974.
import { addProduct, at, entry, rowOf } from './lanes';

/** Does a row from its end down to the column `last`, and returns its sum so far. */
function mixEnd(factor: usize, i: i32, last: i32, p: usize, d: usize, beta: usize): f64 {
  const row = rowOf(factor, i);
  let sum: f64 = 0;
  for (let j = i; j >= last; j--) {
    const old = entry(row, j);
    store<f64>(at(row, j), old * entry(d, j) + sum * entry(beta, j));
    sum += old * entry(p, j);
  }
  return sum;
}

/** Does one column of two rows, which have a lane each. */
function mixPair(upper: usize, lower: usize, sums: v128, p: v128, d: v128, beta: v128): v128 {
  const old = v128.load64_lane(lower, v128.load64_zero(upper), 1);
  const mixed = addProduct(f64x2.mul(old, d), sums, beta);
  v128.store64_lane(upper, mixed, 0);
  v128.store64_lane(lower, mixed, 1);
  return addProduct(sums, old, p);
}

/** Lᵢⱼ = dⱼ·Lᵢⱼ + βⱼ·Σ Lᵢₖpₖ, the sum being over k > j. Four rows go together, since each sum is a chain. */
export function mixColumns(factor: usize, size: i32, p: usize, d: usize, beta: usize): void {
  for (; size & 3; size--) mixEnd(factor, size - 1, 0, p, d, beta);
  for (let i = 0; i < size; i += 4) {
    const r0 = rowOf(factor, i);
    const r1 = rowOf(factor, i + 1);
    const r2 = rowOf(factor, i + 2);
    const r3 = rowOf(factor, i + 3);
    let upper = f64x2(mixEnd(factor, i, i, p, d, beta), mixEnd(factor, i + 1, i, p, d, beta));
    let lower = f64x2(mixEnd(factor, i + 2, i, p, d, beta), mixEnd(factor, i + 3, i, p, d, beta));
    for (let offset = at(0, i); offset;) {
      offset -= 8;
      const pj = v128.load64_splat(p + offset);
      const dj = v128.load64_splat(d + offset);
      const betaJ = v128.load64_splat(beta + offset);
      upper = mixPair(r0 + offset, r1 + offset, upper, pj, dj, betaJ);
      lower = mixPair(r2 + offset, r3 + offset, lower, pj, dj, betaJ);
    }
  }
}
