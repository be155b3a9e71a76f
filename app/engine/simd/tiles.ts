// A tile holds 16 stored vectors feature by feature, so one feature of the query meets all 16 in eight registers.
// A query is a list of (byte offset in a tile, value) pairs of 16 bytes: its zeros cost nothing.
import { addProduct } from './lanes';

/** Adds |z| clamped to the interval between 0 and x: the part of the two L1 norms that is not in their distance. */
function addShared(sum: v128, low: v128, high: v128, z: v128): v128 {
  return f64x2.add(sum, f64x2.abs(f64x2.pmin(f64x2.pmax(z, low), high)));
}

/** The type parameter picks the term at compile time: i32 for the L1 overlap, f64 for the product. */
function addTerm<Term>(sum: v128, x: v128, low: v128, high: v128, z: v128): v128 {
  return isInteger<Term>() ? addShared(sum, low, high, z) : addProduct(sum, x, z);
}

function sweep<Term>(
  tile: usize,
  tileBytes: usize,
  tiles: i32,
  query: usize,
  queryEnd: usize,
  out: usize,
): void {
  const zero = f64x2.splat(0);
  for (; tiles > 0; tiles--, tile += tileBytes, out += 128) {
    let s0 = zero;
    let s1 = zero;
    let s2 = zero;
    let s3 = zero;
    let s4 = zero;
    let s5 = zero;
    let s6 = zero;
    let s7 = zero;
    for (let entry = query; entry < queryEnd; entry += 16) {
      const feature = tile + load<u32>(entry);
      const x = v128.load64_splat(entry, 8);
      const low = f64x2.pmin(x, zero);
      const high = f64x2.pmax(x, zero);
      s0 = addTerm<Term>(s0, x, low, high, v128.load(feature));
      s1 = addTerm<Term>(s1, x, low, high, v128.load(feature, 16));
      s2 = addTerm<Term>(s2, x, low, high, v128.load(feature, 32));
      s3 = addTerm<Term>(s3, x, low, high, v128.load(feature, 48));
      s4 = addTerm<Term>(s4, x, low, high, v128.load(feature, 64));
      s5 = addTerm<Term>(s5, x, low, high, v128.load(feature, 80));
      s6 = addTerm<Term>(s6, x, low, high, v128.load(feature, 96));
      s7 = addTerm<Term>(s7, x, low, high, v128.load(feature, 112));
    }
    v128.store(out, s0);
    v128.store(out, s1, 16);
    v128.store(out, s2, 32);
    v128.store(out, s3, 48);
    v128.store(out, s4, 64);
    v128.store(out, s5, 80);
    v128.store(out, s6, 96);
    v128.store(out, s7, 112);
  }
}

export function tileProducts(
  tile: usize,
  tileBytes: usize,
  tiles: i32,
  query: usize,
  queryEnd: usize,
  out: usize,
): void {
  sweep<f64>(tile, tileBytes, tiles, query, queryEnd, out);
}

export function tileOverlaps(
  tile: usize,
  tileBytes: usize,
  tiles: i32,
  query: usize,
  queryEnd: usize,
  out: usize,
): void {
  sweep<i32>(tile, tileBytes, tiles, query, queryEnd, out);
}
