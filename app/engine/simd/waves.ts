// Sines and cosines in pairs, from Taylor's series at half the angle. Their error is below 1e-10.
import { addProduct, at } from './lanes';

/** (−1)ⁿπᵏ/k! for k = 2n or 2n + 1: the terms of cos πr and sin πr, in turn. */
const TERMS = memory.data(17 * 8, 16);
for (let k = 0, term: f64 = 1; k < 17; k++, term *= Math.PI / k) {
  store<f64>(at(TERMS, k), k & 2 ? -term : term);
}

function termOf(k: i32): v128 {
  return v128.load64_splat(at(TERMS, k));
}

/** Every second term from k on, four of them, as a polynomial in q. */
function fourTerms(k: i32, q: v128, q2: v128): v128 {
  return addProduct(addProduct(termOf(k), q, termOf(k + 2)), q2, addProduct(termOf(k + 4), q, termOf(k + 6)));
}

/** Turns angles, in whole turns, into their cosines, and writes their sines to `sines`. It may pass the end by one. */
export function waves(turns: usize, sines: usize, length: i32, amplitude: f64): void {
  const amplitudes = f64x2.splat(amplitude);
  const twice = f64x2.splat(2 * amplitude);
  for (const end = at(turns, length); turns < end; turns += 16, sines += 16) {
    const t = v128.load(turns);
    const r = f64x2.sub(t, f64x2.nearest(t));
    const q = f64x2.mul(r, r);
    const q2 = f64x2.mul(q, q);
    const q4 = f64x2.mul(q2, q2);
    const sin = f64x2.mul(r, addProduct(fourTerms(1, q, q2), q4, fourTerms(9, q, q2)));
    const cos = addProduct(fourTerms(0, q, q2), q4, addProduct(fourTerms(8, q, q2), q4, termOf(16)));
    const scaledSin = f64x2.mul(twice, sin);
    v128.store(turns, f64x2.sub(amplitudes, f64x2.mul(scaledSin, sin)));
    v128.store(sines, f64x2.mul(scaledSin, cos));
  }
}
