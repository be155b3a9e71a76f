import { InputError } from '../../core/errors.ts';
import { peekBytes } from './streams.ts';

export interface Content {
  /** Its first bytes, and the usual extension of the binary format that they show. Text has no type. */
  start: Uint8Array;
  type?: string;
  bytes: AsyncIterable<Uint8Array>;
}

const SIGNATURE_BYTES = 1024;

/** Tells from its first bytes what a file holds, and unpacks it if it is gzipped. */
export async function openContent(source: AsyncIterable<Uint8Array>, mayUnpack = true): Promise<Content> {
  const { head, all: bytes } = await peekBytes(source, SIGNATURE_BYTES, 4);
  const start = head.subarray(0, SIGNATURE_BYTES);
  // Text can start with a signature by chance: BMI is taken for a bitmap.
  if (start.every((byte) => byte > 8)) return { start, bytes };
  if (start[0] === 0x50 && start[1] === 0x4b) return { start, bytes, type: 'zip' };
  const type = await (await import('file-type/core')).fileTypeFromBuffer(start);
  if (mayUnpack && type?.mime === 'application/gzip') return openContent(gunzip(bytes), false);
  // The byte order mark of UTF-16 is also how MPEG audio starts.
  return { start, bytes, type: type?.mime === 'audio/mpeg' ? undefined : type?.ext };
}

async function* gunzip(packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const [{ pipeline }, { createGunzip }] = await Promise.all([import('node:stream'), import('node:zlib')]);
  const damaged = new InputError('the gzip data is damaged or cut short. Copy or pack the file again.');
  const stream = createGunzip();
  let size = 0;
  async function* counted() {
    for await (const piece of packed) {
      size += piece.length;
      yield piece;
    }
  }
  try {
    yield* pipeline(counted(), stream, () => undefined);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code?.startsWith('Z_') ? damaged : error;
  }
  // zlib stops without a word at a run of zeros, and rows may lie behind it.
  if (stream.bytesWritten < size) throw damaged;
}
