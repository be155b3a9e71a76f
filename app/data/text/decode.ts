/* eslint-disable no-restricted-imports -- Node's own decoder spares UTF-8 text the loading of any other. */
import { isAscii, isUtf8 } from 'node:buffer';
import { StringDecoder } from 'node:string_decoder';
import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import type { Notes } from '../source.ts';
import { quote } from '../wording.ts';
import { inSmallPieces, peekBytes } from './streams.ts';

const SAMPLE_BYTES = 2 ** 16;
const ENCODING = { setting: 'encoding' };
/** Names that iconv-lite lacks, or takes to the letter where real files hold Windows's larger set. */
const ALIASES = new Map([
  ['utf-8-sig', 'utf-8'],
  ['latin1', 'windows-1252'],
  ['latin-1', 'windows-1252'],
  ['iso-8859-1', 'windows-1252'],
  ['iso-8859-9', 'windows-1254'],
]);

/** Turns bytes into text. `usual` is the training data's encoding, which saves a guess. */
export async function* decodeText(bytes: AsyncIterable<Uint8Array>, notes: Notes, usual?: string) {
  const pieces = inSmallPieces(bytes);
  let decoder = notes.conventions.encoding ? await decoderOf(notes.conventions.encoding) : undefined;
  for await (const next of pieces) {
    let piece = Buffer.from(next);
    // ASCII is the same in every encoding, so the choice waits for a byte that tells.
    if (!decoder && !isAscii(piece)) {
      const more = await peekBytes(pieces, SAMPLE_BYTES);
      piece = Buffer.concat([piece, more.head]);
      // chardet takes UTF-8 prose with few accents for Latin-1. A sample may end inside a character.
      const whole = more.ended ? piece : piece.subarray(0, piece.findLastIndex((byte) => byte < 128) + 1);
      decoder = isUtf8(whole) ? new StringDecoder() : await detectedDecoder(piece, notes, usual);
    }
    const text = decoder?.write(piece) ?? piece.toString();
    if (text || piece.length === 0) yield text;
  }
  yield* decoder?.end() ?? '';
}

async function detectedDecoder(sample: Buffer, notes: Notes, usual: string | undefined) {
  const found = (await import('chardet')).detect(sample) ?? 'UTF-8';
  if (found.startsWith('UTF')) return decoderOf(found);
  const name = (notes.conventions.encoding = usual ?? usualName(found));
  const text = (await decoderOf(name)).write(sample).replaceAll('\0', '');
  const word = /\w{0,30}[^\0-\x7f][^\s,;|"]*/.exec(text)?.[0];
  notes.warnings.push(
    message`The encoding was taken to be ${name}${word ? `, which gives ${quote(word)}` : ''}. If names look wrong, set ${ENCODING}.`,
  );
  return decoderOf(name);
}

const usualName = (name: string) => ALIASES.get(name.toLowerCase()) ?? name.toLowerCase();

async function decoderOf(given: string) {
  const [{ default: iconv }, name] = [await import('iconv-lite'), usualName(given)];
  if (iconv.encodingExists(name)) return iconv.getDecoder(name);
  throw new InputError(
    message`text in the encoding ${quote(given)} cannot be read. ${ENCODING} takes names such as utf-8 and windows-1250.`,
    'encoding',
  );
}
