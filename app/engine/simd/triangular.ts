// Solves with a lower triangular matrix packed row by row. Four rows go together, to share the loads of the vector.
import { addProduct, at, sumLanes } from './lanes';

function rowOf(factor: usize, row: i32): usize {
  return factor + (((row as usize) * ((row as usize) + 1)) << 2);
}

/** Finishes z[row], given the part of its sum that comes before the column `from`. */
function finishForward(factor: usize, z: usize, row: i32, from: i32, sum: f64): void {
  const entries = rowOf(factor, row);
  for (let j = from; j < row; j++) sum += load<f64>(at(entries, j)) * load<f64>(at(z, j));
  store<f64>(at(z, row), (load<f64>(at(z, row)) - sum) / load<f64>(at(entries, row)));
}

/** z = L⁻¹z */
export function solveForward(factor: usize, size: i32, z: usize): void {
  for (let i = 0; i < size; i += 4) {
    // A short last block repeats its last row.
    const r0 = rowOf(factor, i);
    const r1 = rowOf(factor, min(i + 1, size - 1));
    const r2 = rowOf(factor, min(i + 2, size - 1));
    const r3 = rowOf(factor, min(i + 3, size - 1));
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let offset: usize = 0, end = at(0, i); offset < end; offset += 32) {
      const a = v128.load(z + offset);
      const b = v128.load(z + offset, 16);
      s0 = f64x2.add(s0, addProduct(f64x2.mul(a, v128.load(r0 + offset)), b, v128.load(r0 + offset, 16)));
      s1 = f64x2.add(s1, addProduct(f64x2.mul(a, v128.load(r1 + offset)), b, v128.load(r1 + offset, 16)));
      s2 = f64x2.add(s2, addProduct(f64x2.mul(a, v128.load(r2 + offset)), b, v128.load(r2 + offset, 16)));
      s3 = f64x2.add(s3, addProduct(f64x2.mul(a, v128.load(r3 + offset)), b, v128.load(r3 + offset, 16)));
    }
    finishForward(factor, z, i, i, sumLanes(s0));
    if (i + 1 < size) finishForward(factor, z, i + 1, i, sumLanes(s1));
    if (i + 2 < size) finishForward(factor, z, i + 2, i, sumLanes(s2));
    if (i + 3 < size) finishForward(factor, z, i + 3, i, sumLanes(s3));
  }
}

/** Finishes z[row] and takes its share out of the entries from the column `from` on. */
function finishBackward(factor: usize, z: usize, row: i32, from: i32): f64 {
  const entries = rowOf(factor, row);
  const solved = load<f64>(at(z, row)) / load<f64>(at(entries, row));
  store<f64>(at(z, row), solved);
  for (let j = from; j < row; j++)
    store<f64>(at(z, j), load<f64>(at(z, j)) - solved * load<f64>(at(entries, j)));
  return solved;
}

/** z = L⁻ᵀz */
export function solveBackward(factor: usize, size: i32, z: usize): void {
  for (; size & 3; size--) finishBackward(factor, z, size - 1, 0);
  for (let i = size - 4; i >= 0; i -= 4) {
    const d3 = f64x2.splat(finishBackward(factor, z, i + 3, i));
    const d2 = f64x2.splat(finishBackward(factor, z, i + 2, i));
    const d1 = f64x2.splat(finishBackward(factor, z, i + 1, i));
    const d0 = f64x2.splat(finishBackward(factor, z, i, i));
    const r0 = rowOf(factor, i);
    const r1 = rowOf(factor, i + 1);
    const r2 = rowOf(factor, i + 2);
    const r3 = rowOf(factor, i + 3);
    for (let offset: usize = 0, end = at(0, i); offset < end; offset += 16) {
      const upper = addProduct(f64x2.mul(d0, v128.load(r0 + offset)), d1, v128.load(r1 + offset));
      const lower = addProduct(f64x2.mul(d2, v128.load(r2 + offset)), d3, v128.load(r3 + offset));
      v128.store(z + offset, f64x2.sub(v128.load(z + offset), f64x2.add(upper, lower)));
    }
  }
}
