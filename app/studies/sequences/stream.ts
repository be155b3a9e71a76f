// The order in which a run meets its sequences.
import type { LabelledExample } from '../../core/example.ts';
import { Random, STREAMS } from '../../core/random.ts';
import { Encoder, type Encoding } from '../../data/encoding.ts';
import { arrangedBatches } from '../../data/order.ts';
import { bySequence, sequenceSpans } from '../../data/sequences.ts';
import type { SharedConfig } from '../config.ts';
import { batchesOf, type Rows, shuffleSeedOf } from '../rows.ts';

export type SequenceOrder = Pick<SharedConfig, 'seed' | 'order'> & { passes: number };

/** Each pass has a shuffle of its own. `skip` leaves out that many rows at the start, which end with a sequence. */
export function* sequenceStream(
  rows: Rows,
  encoding: Encoding,
  config: SequenceOrder,
  repeat = 0,
  skip = 0,
): Generator<LabelledExample[]> {
  const { data, include, splitter } = rows;
  const seed = shuffleSeedOf(config, repeat);
  const random = seed === null ? null : new Random(seed, STREAMS.order);
  const units = config.order === 'auto' && splitter.rule.kind === 'time' ? splitter.units?.() : undefined;
  const spans = sequenceSpans(data, include);
  if (units) spans.sort((a, b) => units.timeOf(a.first) - units.timeOf(b.first));
  for (let pass = 0, met = 0; pass < config.passes; pass++) {
    const skipped = Math.max(0, skip - met);
    const left = (units || !random ? spans : random.shuffle(spans)).filter(
      ({ length }) => (met += length) > skip,
    );
    if (!left.length) continue;
    const order = () =>
      Int32Array.from(left.flatMap(({ first, length }) => Array.from({ length }, (_, t) => first + t)));
    yield* bySequence(
      random
        ? arrangedBatches(data, new Encoder(encoding, data.description), order())
        : batchesOf(rows, encoding, null, skipped),
      left,
    );
  }
}
