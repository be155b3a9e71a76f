import { InputError } from '../../core/errors.ts';
import { concatBytes, peek } from './streams.ts';

export interface Content {
  kind: 'utf-8' | 'utf-16le' | 'utf-16be' | 'zip';
  bytes: AsyncIterable<Uint8Array>;
}

const SIGNATURE_BYTES = 512;

/** First bytes, in hexadecimal, of files that people take for data and that cannot be read. */
const UNREADABLE: [signature: RegExp, what: string][] = [
  [/^d0cf11e0/, 'an old .xls workbook, or one with a password'],
  [/^(fffe0000|0000feff)/, 'UTF-32 text'],
  [/^255044462d/, 'a PDF document'],
  [/^5041523115/, 'a Parquet file'],
  [/^53514c69746520666f726d6174/, 'an SQLite database'],
  [/^(425a683.314159|fd377a585a00|28b52ffd|377abcaf|526172211a)/, 'packed with something other than gzip'],
  [/^.{514}7573746172(00|20)/, 'a tar archive'],
];

/** Tells from its first bytes what a file holds, and unpacks it if it is gzipped. */
export async function openContent(source: AsyncIterable<Uint8Array>, mayUnpack = true): Promise<Content> {
  let size = 0;
  const { head, all: bytes } = await peek(source, ({ length }) => {
    size += length;
    return size >= SIGNATURE_BYTES || (length === 0 && size >= 4);
  });
  const start = concatBytes(head).subarray(0, SIGNATURE_BYTES);
  const hex = Array.from(start, (byte) => byte.toString(16).padStart(2, '0')).join('');

  if (mayUnpack && hex.startsWith('1f8b'))
    return openContent((await import('./gunzip.ts')).gunzip(bytes), false);
  if (/^504b(0304|0506)/.test(hex)) return { kind: 'zip', bytes };
  const known = UNREADABLE.find(([signature]) => signature.test(hex));
  const kind = known ? undefined : textEncoding(start, hex);
  if (kind) return { kind, bytes };
  throw new InputError(`the file is ${known?.[1] ?? 'not text'}. Save the data as CSV in UTF-8, or as xlsx.`);
}

function textEncoding(start: Uint8Array, hex: string): Content['kind'] | undefined {
  if (hex.startsWith('fffe')) return 'utf-16le';
  if (hex.startsWith('feff')) return 'utf-16be';
  const [even, odd] = [0, 1].map((side) => start.filter((byte, at) => byte === 0 && at % 2 === side).length);
  if (odd > start.length / 4 && even < odd / 8) return 'utf-16le';
  if (even > start.length / 4 && odd < even / 8) return 'utf-16be';
  const controls = start.filter((byte) => (byte > 0 && byte < 9) || (byte > 13 && byte < 26)).length;
  return controls > 2 + start.length / 50 || even + odd > start.length / 2 ? undefined : 'utf-8';
}
