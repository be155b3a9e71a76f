import { InputError } from '../../core/errors.ts';
import { concatBytes, peek } from './streams.ts';

export interface Content {
  isZip: boolean;
  bytes: AsyncIterable<Uint8Array>;
}

const SIGNATURE_BYTES = 1024;

/** Tells from its first bytes what a file holds, and unpacks it if it is gzipped. */
export async function openContent(source: AsyncIterable<Uint8Array>, mayUnpack = true): Promise<Content> {
  let size = 0;
  const { head, all: bytes } = await peek(source, ({ length }) => {
    size += length;
    return size >= SIGNATURE_BYTES || (length === 0 && size >= 4);
  });
  const start = concatBytes(head).subarray(0, SIGNATURE_BYTES);
  // Text can start with a signature by chance: BMI is taken for a bitmap.
  if (start.every((byte) => byte > 8)) return { isZip: false, bytes };
  const isZip = start[0] === 0x50 && start[1] === 0x4b;
  const type = isZip ? undefined : await (await import('file-type/core')).fileTypeFromBuffer(start);
  // The byte order mark of UTF-16 is also how MPEG audio starts.
  if (!type || type.mime === 'audio/mpeg') return { isZip, bytes };
  if (mayUnpack && type.mime === 'application/gzip')
    return openContent((await import('./gunzip.ts')).gunzip(bytes), false);
  const what =
    type.ext === 'cfb' ? 'an old .xls workbook, or one with a password' : `of the type .${type.ext}`;
  throw new InputError(`the file is ${what}, which cannot be read. Save the data as CSV or xlsx.`);
}
