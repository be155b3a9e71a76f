import { addProduct, at, sumLanes } from './lanes';

export function dot(a: usize, b: usize, length: i32): f64 {
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  const end = at(a, length);
  for (const wholeEnd = at(a, length & ~7); a < wholeEnd; a += 64, b += 64) {
    s0 = addProduct(s0, v128.load(a), v128.load(b));
    s1 = addProduct(s1, v128.load(a, 16), v128.load(b, 16));
    s2 = addProduct(s2, v128.load(a, 32), v128.load(b, 32));
    s3 = addProduct(s3, v128.load(a, 48), v128.load(b, 48));
  }
  let sum = sumLanes(f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3)));
  for (; a < end; a += 8, b += 8) sum += load<f64>(a) * load<f64>(b);
  return sum;
}

/** y += factor·x */
export function addScaled(y: usize, x: usize, factor: f64, length: i32): void {
  const factors = f64x2.splat(factor);
  const end = at(y, length);
  for (const wholeEnd = at(y, length & ~3); y < wholeEnd; y += 32, x += 32) {
    v128.store(y, addProduct(v128.load(y), factors, v128.load(x)));
    v128.store(y, addProduct(v128.load(y, 16), factors, v128.load(x, 16)), 16);
  }
  for (; y < end; y += 8, x += 8) store<f64>(y, load<f64>(y) + factor * load<f64>(x));
}

/** y = factor·x */
export function scaleInto(y: usize, x: usize, factor: f64, length: i32): void {
  const factors = f64x2.splat(factor);
  const end = at(y, length);
  for (const wholeEnd = at(y, length & ~3); y < wholeEnd; y += 32, x += 32) {
    v128.store(y, f64x2.mul(factors, v128.load(x)));
    v128.store(y, f64x2.mul(factors, v128.load(x, 16)), 16);
  }
  for (; y < end; y += 8, x += 8) store<f64>(y, factor * load<f64>(x));
}
