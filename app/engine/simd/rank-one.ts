// Changes a packed Cholesky factor by a term of rank one, after Gill, Golub, Murray and Saunders 1974.
import { addProduct, at } from './lanes';

/** Lᵢⱼ = dⱼ·Lᵢⱼ + βⱼ·Σ Lᵢₖpₖ, the sum being over k > j. */
export function mixColumns(factor: usize, size: i32, p: usize, d: usize, beta: usize): void {
  const zero = f64x2.splat(0);
  for (let length = 1; length <= size; factor = at(factor, length++)) {
    let offset = at(0, length & ~1);
    let sum = zero;
    if (length & 1) {
      const last = load<f64>(factor + offset);
      sum = f64x2.splat(last * load<f64>(p + offset));
      store<f64>(factor + offset, last * load<f64>(d + offset));
    }
    while (offset) {
      offset -= 16;
      const entries = v128.load(factor + offset);
      const terms = f64x2.mul(entries, v128.load(p + offset));
      const later = f64x2.add(sum, v128.shuffle<f64>(terms, zero, 1, 2));
      const scaled = f64x2.mul(entries, v128.load(d + offset));
      v128.store(factor + offset, addProduct(scaled, later, v128.load(beta + offset)));
      sum = f64x2.add(sum, f64x2.add(terms, v128.shuffle<f64>(terms, terms, 1, 0)));
    }
  }
}
