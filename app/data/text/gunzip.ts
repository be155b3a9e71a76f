import { Gunzip } from 'fflate';
import { InputError } from '../../core/errors.ts';
import { concatBytes } from './streams.ts';

/** A step unpacks to at most about a thousand times its size. */
const STEP_BYTES = 2 ** 14;
const TRAILER_BYTES = 8;
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/**
 * Unpacks gzip data, which may be several members in a row. The platform's own stream refuses those, and fflate
 * checks no checksum, so that is done here: a damaged file must not pass for other numbers.
 */
export async function* gunzip(packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const unpacked: Uint8Array[] = [];
  /** The last bytes pushed, which end at `pushed`. */
  let recent: Uint8Array = new Uint8Array(0);
  let pushed = 0;
  let crc = -1;

  const stream = new Gunzip((bytes) => {
    crc = updateCrc(crc, bytes);
    if (bytes.length > 0) unpacked.push(bytes);
  });
  const checkMember = (end: number) => {
    const stated = new DataView(recent.buffer).getInt32(recent.length - (pushed - end) - TRAILER_BYTES, true);
    if (stated !== ~crc) throw new RangeError('Wrong checksum');
    crc = -1;
  };
  stream.onmember = checkMember;
  const push = (step: Uint8Array, isLast: boolean) => {
    recent = concatBytes([recent.subarray(-STEP_BYTES), step]);
    pushed += step.length;
    try {
      stream.push(step, isLast);
      if (isLast) checkMember(pushed);
    } catch {
      throw new InputError('the gzip data is damaged or cut short. Copy or pack the file again.');
    }
    return unpacked.splice(0);
  };

  for await (const piece of packed) {
    if (piece.length === 0) yield piece;
    for (let at = 0; at < piece.length; at += STEP_BYTES)
      yield* push(piece.subarray(at, at + STEP_BYTES), false);
  }
  yield* push(new Uint8Array(0), true);
}

function updateCrc(before: number, bytes: Uint8Array): number {
  let crc = before;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return crc;
}
