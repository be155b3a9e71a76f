// eslint-disable-next-line no-restricted-imports -- DecompressionStream refuses joined files and padding.
import { createGunzip } from 'node:zlib';
import { InputError } from '../../core/errors.ts';
import { inSmallPieces } from './streams.ts';

/** A step unpacks to at most about a thousand times its size. */
const STEP_BYTES = 2 ** 14;
const damaged = () => new InputError('the gzip data is damaged or cut short. Copy or pack the file again.');

export async function* gunzip(packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const unpacked: Uint8Array[] = [];
  const stream = createGunzip().on('data', (bytes: Uint8Array) => unpacked.push(bytes));
  const until = (start: (done: () => void) => void) =>
    new Promise<void>((resolve, reject) => {
      stream.removeAllListeners('error').on('error', () => reject(damaged()));
      start(resolve);
    });
  for await (const step of inSmallPieces(packed, STEP_BYTES)) {
    const before = stream.bytesWritten;
    if (step.length === 0) yield step;
    else if (!stream.destroyed) await until((done) => stream.write(step, (error) => error ?? done()));
    // zlib stops at padding, and would drop in silence any rows behind it.
    if (step.subarray(stream.bytesWritten - before).some(Boolean)) throw damaged();
    yield* unpacked.splice(0);
  }
  if (!stream.readableEnded) await until((done) => stream.end().on('end', done));
  yield* unpacked;
}
