// From a row of inner products to a row of kernel values, which may take their place. Both work in pairs and may pass the end by one.
import { addProduct, at } from './lanes';

// exp(t) = 2^(n/256)·exp(r) with |r| ≤ ln 2/512: a table gives the first factor and four Taylor terms the second.
const STEPS = 256;
const POWERS = memory.data(STEPS * 8, 16);
for (let step = 0; step < STEPS; step++) {
  // Each entry lacks its step's bits, so that adding n << 44 both restores them and sets the exponent.
  const bits = reinterpret<u64>(Math.pow(2, (step as f64) / STEPS));
  store<u64>(at(POWERS, step), bits - ((step as u64) << 44));
}

// Read from memory, since the compiler would rebuild a literal vector on every use.
const CONSTANTS = memory.data<f64>([
  -708, // below this the result is subnormal, which is slow to compute with: it becomes 0
  369.3299304675746, // 256/ln 2
  6755399441055744, // 1.5·2^52: adding it leaves the nearest integer in the low bits
  -0.00270760617331689, // −ln 2/256, its leading bits
  -7.453964567463233e-13, // and the rest
  0.041666666666666664,
  0.16666666666666666,
  0.5,
  -709.0895657128241, // −1023·ln 2, for which the power's bits are those of 0
]);

function constant(index: i32): v128 {
  return v128.load64_splat(at(CONSTANTS, index));
}

// In one loop, each step of exp waits for the one before. Three short loops over a small block keep the processor busy.
const BLOCK = 256;
const ROUNDED = memory.data(BLOCK * 8, 16);

/** row = t = −gamma·distance */
function toExponents(
  row: usize,
  end: usize,
  products: usize,
  norms: usize,
  queryNorm: f64,
  gamma: f64,
): void {
  const zero = f64x2.splat(0);
  const queryNorms = f64x2.splat(queryNorm);
  const rate = f64x2.splat(-gamma);
  const floor = constant(0);
  const vanishing = constant(8);
  for (; row < end; row += 16, products += 16, norms += 16) {
    const product = v128.load(products);
    const distance = f64x2.sub(f64x2.add(v128.load(norms), queryNorms), f64x2.add(product, product));
    const t = f64x2.mul(rate, f64x2.pmax(distance, zero));
    v128.store(row, v128.bitselect(t, vanishing, f64x2.ge(t, floor)));
  }
}

/** Splits each t into n, which goes to the low bits of ROUNDED, and r, which replaces it. */
function reduce(row: usize, end: usize): void {
  const stepsPerUnit = constant(1);
  const rounder = constant(2);
  const stepHigh = constant(3);
  const stepLow = constant(4);
  for (let out = ROUNDED; row < end; row += 16, out += 16) {
    const t = v128.load(row);
    const rounded = addProduct(rounder, t, stepsPerUnit);
    const n = f64x2.sub(rounded, rounder);
    v128.store(out, rounded);
    v128.store(row, addProduct(addProduct(t, n, stepHigh), n, stepLow));
  }
}

/** row = 2^(n/256)·exp(r) */
function expand(row: usize, end: usize): void {
  const c4 = constant(5);
  const c3 = constant(6);
  const c2 = constant(7);
  for (let rounded = ROUNDED; row < end; row += 16, rounded += 16) {
    const r = v128.load(row);
    const r2 = f64x2.mul(r, r);
    const tail = addProduct(r, r2, addProduct(addProduct(c2, r, c3), r2, c4));
    const first = v128.load64_zero(at(POWERS, load<u8>(rounded)));
    const both = v128.load64_lane(at(POWERS, load<u8>(rounded, 8)), first, 1);
    const power = i64x2.add(both, i64x2.shl(v128.load(rounded), 44));
    v128.store(row, addProduct(power, power, tail));
  }
}

/** row = exp(−gamma·distance), where distance = norms + queryNorm − 2·products. */
export function decay(
  row: usize,
  products: usize,
  norms: usize,
  length: i32,
  queryNorm: f64,
  gamma: f64,
): void {
  for (let first = 0; first < length; first += BLOCK) {
    const start = at(row, first);
    const end = at(row, min(first + BLOCK, length));
    toExponents(start, end, at(products, first), at(norms, first), queryNorm, gamma);
    reduce(start, end);
    expand(start, end);
  }
}

/** row = (gamma·row + coef0)^degree */
export function raise(row: usize, length: i32, gamma: f64, coef0: f64, degree: i32): void {
  const one = f64x2.splat(1);
  const gammas = f64x2.splat(gamma);
  const offsets = f64x2.splat(coef0);
  for (const end = at(row, length); row < end; row += 16) {
    let square = addProduct(offsets, gammas, v128.load(row));
    let result = one;
    for (let exponent = degree; exponent > 0; exponent >>= 1) {
      if (exponent & 1) result = f64x2.mul(result, square);
      square = f64x2.mul(square, square);
    }
    v128.store(row, result);
  }
}
