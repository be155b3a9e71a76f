// Vectors of zeros and ones, packed 128 features to a block. A kernel value is a bit count and a look-up.

/** The type parameter picks the count at compile time: i32 for bits that differ, f64 for bits in common. */
function countBlock<Count>(block: usize, low: u64, high: u64): u64 {
  return isInteger<Count>()
    ? popcnt(load<u64>(block) ^ low) + popcnt(load<u64>(block, 8) ^ high)
    : popcnt(load<u64>(block) & low) + popcnt(load<u64>(block, 8) & high);
}

function lookUp(table: usize, count: u64): u64 {
  return load<u64>(table + ((count as usize) << 3));
}

/** Works in fours, so it may pass the last vector by three. */
function sweep<Count>(vector: usize, blocks: i32, count: i32, query: usize, table: usize, out: usize): void {
  const end = out + ((count as usize) << 3);
  const low = load<u64>(query);
  const high = load<u64>(query, 8);
  if (blocks === 1) {
    for (; out < end; out += 32, vector += 64) {
      store<u64>(out, lookUp(table, countBlock<Count>(vector, low, high)));
      store<u64>(out, lookUp(table, countBlock<Count>(vector + 16, low, high)), 8);
      store<u64>(out, lookUp(table, countBlock<Count>(vector + 32, low, high)), 16);
      store<u64>(out, lookUp(table, countBlock<Count>(vector + 48, low, high)), 24);
    }
    return;
  }
  const queryEnd = query + ((blocks as usize) << 4);
  for (; out < end; out += 8) {
    let bits: u64 = 0;
    for (let block = query; block < queryEnd; block += 16, vector += 16) {
      bits += countBlock<Count>(vector, load<u64>(block), load<u64>(block, 8));
    }
    store<u64>(out, lookUp(table, bits));
  }
}

/** Counts the bits in which each vector differs from the query, or else those that they have in common. */
export function lookUpBits(
  vector: usize,
  blocks: i32,
  count: i32,
  query: usize,
  table: usize,
  out: usize,
  differing: i32,
): void {
  if (differing) sweep<i32>(vector, blocks, count, query, table, out);
  else sweep<f64>(vector, blocks, count, query, table, out);
}
