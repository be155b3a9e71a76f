/** The address of an array's double. */
export function at(array: usize, index: i32): usize {
  return array + ((index as usize) << 3);
}

export function sumLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** sum + a·b, rounded twice on every processor, so that results do not depend on the machine. */
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

export function entry(start: usize, index: i32): f64 {
  return load<f64>(at(start, index));
}

/** In a lower triangular matrix that is packed row by row. */
export function rowOf(factor: usize, row: i32): usize {
  return factor + (((row as usize) * ((row as usize) + 1)) << 2);
}

/** The address of an array's float32. */
export function single(array: usize, index: i32): usize {
  return array + ((index as usize) << 2);
}

/** `addProduct` for four float32. */
export function addProducts(sums: v128, a: v128, b: v128): v128 {
  return f32x4.add(sums, f32x4.mul(a, b));
}

export function sumSingles(four: v128): f32 {
  const low = f32x4.extract_lane(four, 0) + f32x4.extract_lane(four, 1);
  return low + (f32x4.extract_lane(four, 2) + f32x4.extract_lane(four, 3));
}
