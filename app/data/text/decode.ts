import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import type { Notes } from '../source.ts';
import { quote } from '../wording.ts';
import { concatBytes, inSmallPieces, peek } from './streams.ts';

const SAMPLE_BYTES = 2 ** 16;
/** chardet's confidence in a byte order mark, and in an encoding that merely does not contradict the bytes. */
const [CERTAIN, POSSIBLE] = [100, 10];
const ENCODING = { setting: 'encoding' };

/** Turns bytes into text. `usual` is the training data's encoding, which saves a guess. */
export async function* decodeText(bytes: AsyncIterable<Uint8Array>, notes: Notes, usual?: string) {
  const pieces = inSmallPieces(bytes);
  let decoder = notes.conventions.encoding ? decoderOf(notes.conventions.encoding) : undefined;
  for await (let piece of pieces) {
    // ASCII is the same in every encoding, so the choice waits for a byte that tells.
    let text = decoder ? '' : new TextDecoder('utf-8', { ignoreBOM: true }).decode(piece);
    if (!decoder && (text.length < piece.length || text.includes('\ufffd') || text.includes('\0'))) {
      let size = 0;
      const { head } = await peek(pieces, ({ length }) => length === 0 || (size += length) >= SAMPLE_BYTES);
      decoder = await choose((piece = concatBytes([piece, ...head])), notes, usual);
    }
    if (decoder) text = decoder.decode(piece, { stream: true });
    if (text || piece.length === 0) yield text;
  }
  if (decoder) yield* decoder.decode();
}

async function choose(sample: Uint8Array, notes: Notes, usual: string | undefined) {
  const matches = (await import('chardet')).analyse(sample).filter(({ confidence }) => confidence > POSSIBLE);
  // Other encodings are hardly ever valid as UTF-8, though English prose can give them a higher score.
  const unicode = matches.find(
    ({ name, confidence }) => name === 'UTF-8' || (name.startsWith('UTF') && confidence === CERTAIN),
  );
  if (unicode) return decoderOf(unicode.name);
  // chardet's Baltic model claims many Western tables.
  const best = matches.find(({ name }) => name !== 'windows-1257' && !name.startsWith('UTF'));
  const decoder = decoderOf(usual ?? best?.name ?? 'windows-1252');
  notes.conventions.encoding = decoder.encoding;
  const text = decoderOf(decoder.encoding).decode(sample, { stream: true }).replaceAll('\0', '');
  const word = /\w{0,30}[^\0-\x7f][^\s,;|"]*/.exec(text)?.[0];
  notes.warnings.push(
    message`The encoding was taken to be ${decoder.encoding}${word ? `, which gives ${quote(word)}` : ''}. If names look wrong, set ${ENCODING}.`,
  );
  return decoder;
}

function decoderOf(name: string) {
  try {
    return new TextDecoder(name);
  } catch {
    throw new InputError(
      message`text in the encoding ${quote(name)} cannot be read. ${ENCODING} takes names such as utf-8 and windows-1250.`,
      'encoding',
    );
  }
}
