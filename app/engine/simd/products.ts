// Products of float32 matrices, stored row by row. A block of the result stays in registers while its sums are made.
import { addProducts, single, sumSingles } from './lanes';

/**
 * out = A·B, where entry (i, k) of A is `down`·i + `across`·k singles from its start, so that A may be a transpose.
 * The rows come in fours and the columns in eights.
 */
export function multiply(
  out: usize,
  a: usize,
  down: i32,
  across: i32,
  b: usize,
  rows: i32,
  inner: i32,
  columns: i32,
): void {
  const below = single(0, down);
  const step = single(0, across);
  const width = single(0, columns);
  for (let column = 0; column < columns; column += 8) {
    for (let row = 0; row < rows; row += 4) {
      let left0 = f32x4.splat(0);
      let left1 = left0;
      let left2 = left0;
      let left3 = left0;
      let right0 = left0;
      let right1 = left0;
      let right2 = left0;
      let right3 = left0;
      let x = single(a, row * down);
      let y = single(b, column);
      for (const end = y + width * inner; y < end; x += step, y += width) {
        const left = v128.load(y);
        const right = v128.load(y, 16);
        let factor = v128.load32_splat(x);
        left0 = addProducts(left0, factor, left);
        right0 = addProducts(right0, factor, right);
        factor = v128.load32_splat(x + below);
        left1 = addProducts(left1, factor, left);
        right1 = addProducts(right1, factor, right);
        factor = v128.load32_splat(x + 2 * below);
        left2 = addProducts(left2, factor, left);
        right2 = addProducts(right2, factor, right);
        factor = v128.load32_splat(x + 3 * below);
        left3 = addProducts(left3, factor, left);
        right3 = addProducts(right3, factor, right);
      }
      const corner = single(out, row * columns + column);
      storeEight(corner, left0, right0);
      storeEight(corner + width, left1, right1);
      storeEight(corner + 2 * width, left2, right2);
      storeEight(corner + 3 * width, left3, right3);
    }
  }
}

function storeEight(out: usize, left: v128, right: v128): void {
  v128.store(out, left);
  v128.store(out, right, 16);
}

/** out = A·Bᵀ. The rows of A and the inner length come in fours, and the rows of B, which are out's columns, in twos. */
export function multiplyTransposed(
  out: usize,
  a: usize,
  b: usize,
  rows: i32,
  inner: i32,
  columns: i32,
): void {
  const length = single(0, inner);
  const width = single(0, columns);
  for (let column = 0; column < columns; column += 2) {
    for (let row = 0; row < rows; row += 4) {
      let left0 = f32x4.splat(0);
      let left1 = left0;
      let left2 = left0;
      let left3 = left0;
      let right0 = left0;
      let right1 = left0;
      let right2 = left0;
      let right3 = left0;
      let x = single(a, row * inner);
      let y = single(b, column * inner);
      for (const end = y + length; y < end; x += 16, y += 16) {
        const left = v128.load(y);
        const right = v128.load(y + length);
        let factors = v128.load(x);
        left0 = addProducts(left0, factors, left);
        right0 = addProducts(right0, factors, right);
        factors = v128.load(x + length);
        left1 = addProducts(left1, factors, left);
        right1 = addProducts(right1, factors, right);
        factors = v128.load(x + 2 * length);
        left2 = addProducts(left2, factors, left);
        right2 = addProducts(right2, factors, right);
        factors = v128.load(x + 3 * length);
        left3 = addProducts(left3, factors, left);
        right3 = addProducts(right3, factors, right);
      }
      const corner = single(out, row * columns + column);
      storeSums(corner, left0, right0);
      storeSums(corner + width, left1, right1);
      storeSums(corner + 2 * width, left2, right2);
      storeSums(corner + 3 * width, left3, right3);
    }
  }
}

function storeSums(out: usize, left: v128, right: v128): void {
  store<f32>(out, sumSingles(left));
  store<f32>(out, sumSingles(right), 4);
}
