// The order in which a run meets its rows. No row may be given away by one that was learned before it.
import type { LabelledExample } from '../core/example.ts';
import { Random, STREAMS } from '../core/random.ts';
import { Encoder, type Encoding } from '../data/encoding.ts';
import { arrangedBatches } from '../data/order.ts';
import type { SharedConfig } from './config.ts';
import { batchesOf, type Rows, shuffleSeedOf } from './rows.ts';

/** `skip` leaves out that many rows at the start. */
export function* streamOf(
  rows: Rows,
  encoding: Encoding,
  config: Pick<SharedConfig, 'seed' | 'order'>,
  repeat = 0,
  skip = 0,
): Generator<LabelledExample[], void> {
  const { data, include, splitter } = rows;
  const seed = shuffleSeedOf(config, repeat);
  const byTime = config.order === 'auto' && splitter.rule.kind === 'time';
  const units =
    seed !== null && (byTime || splitter.rule.groups || splitter.rule.copies) && splitter.units?.();
  if (!units) return void (yield* batchesOf(rows, encoding, seed, skip));

  const included = Int32Array.from({ length: data.description.rows }, (_, row) => row).filter((row) =>
    include(row),
  );
  const gathered = units.gather(new Random(seed, STREAMS.order).shuffle(included));
  const order = (byTime ? gathered.sort((a, b) => units.timeOf(a) - units.timeOf(b)) : gathered).subarray(
    skip,
  );
  const waits = new Int32Array(order.length);
  for (let turn = order.length - 2; turn >= 0; turn--)
    if (units.unitOf[order[turn]] === units.unitOf[order[turn + 1]]) waits[turn] = waits[turn + 1] + 1;
  let turn = 0;
  for (const batch of arrangedBatches(data, new Encoder(encoding, data.description), order))
    yield batch.map(({ indices, values, line, label }) => ({
      indices,
      values,
      line,
      label,
      wait: waits[turn++],
    }));
}
