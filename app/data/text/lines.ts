import { InputError } from '../../core/errors.ts';
import { MAX_LINE_BYTES } from '../limits.ts';
import type { Warning } from '../wording.ts';
import type { Content } from './container.ts';
import { concatBytes, inSmallPieces } from './streams.ts';

/** Whole lines, each ending in \n. The text is empty for a pause. */
export interface TextBlock {
  text: string;
  /** The number of its first line, from 1. */
  line: number;
}

const LF = 10;
const CR = 13;
/** Western text seldom has more than two accented letters in a row. */
const FOREIGN_TEXT = /[^\0-\x7f]{4}/;

export function countLines(text: string, from = 0, to = text.length): number {
  let lines = 0;
  for (let at = text.indexOf('\n', from); at >= 0 && at < to; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

export function linesOf({ text }: TextBlock): string[] {
  return text.split('\n').slice(0, -1);
}

/** Decodes a file into blocks of lines, whatever its encoding and line ends. */
export async function* textBlocks({ kind, bytes }: Content, warnings: Warning[]): AsyncGenerator<TextBlock> {
  const decode = lineDecoder(warnings);
  let unfinished: Uint8Array[] = [];
  let unfinishedBytes = 0;
  let line = 1;
  let afterCr = false;

  const finish = (last: Uint8Array): TextBlock => {
    const raw = decode(concatBytes([...unfinished, last]));
    let text = afterCr && raw.startsWith('\n') ? raw.slice(1) : raw;
    afterCr = raw.endsWith('\r');
    if (text.includes('\r')) text = text.replace(/\r\n?/g, '\n');
    // Files joined end to end have byte order marks and DOS end marks in the middle.
    for (const mark of ['\ufeff', '\x1a']) if (text.includes(mark)) text = text.replaceAll(mark, '');
    const block = { text, line };
    line += countLines(text);
    unfinished = [];
    unfinishedBytes = 0;
    return block;
  };

  const pieces = inSmallPieces(bytes);
  for await (const piece of kind === 'utf-8' ? pieces : toUtf8(pieces, kind)) {
    if (piece.length === 0) yield { text: '', line };
    const end = piece.findLastIndex(isLineEnd) + 1;
    if (unfinishedBytes + (end > 0 ? piece.findIndex(isLineEnd) : piece.length) > MAX_LINE_BYTES) {
      throw new InputError(
        `line ${line} is longer than the limit of 16 MB. Each row needs a line of its own.`,
      );
    }
    const block = end > 0 ? finish(piece.subarray(0, end)) : undefined;
    unfinished.push(new Uint8Array(piece.subarray(end)));
    unfinishedBytes += piece.length - end;
    if (block?.text) yield block;
  }
  if (unfinishedBytes > 0) yield finish(Uint8Array.of(LF));
}

function isLineEnd(byte: number): boolean {
  return byte === LF || byte === CR;
}

async function* toUtf8(bytes: AsyncIterable<Uint8Array>, encoding: string): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder(encoding);
  const encoder = new TextEncoder();
  for await (const piece of bytes) {
    const text = decoder.decode(piece, { stream: true });
    if (text || piece.length === 0) yield encoder.encode(text);
  }
}

/** Reads each line as UTF-8 if it is valid as that, and otherwise as Windows-1252. */
function lineDecoder(warnings: Warning[]): (bytes: Uint8Array) => string {
  const utf8 = new TextDecoder('utf-8', { fatal: true });
  let western: TextDecoder | undefined;
  let warned = false;

  const asUtf8 = (bytes: Uint8Array) => {
    try {
      return utf8.decode(bytes);
    } catch {
      return undefined;
    }
  };
  const asWestern = (bytes: Uint8Array) => {
    western ??= new TextDecoder('windows-1252');
    // Without `stream`, some versions of Node decode Latin-1 instead, which has no euro sign.
    const text = western.decode(bytes, { stream: true });
    if (!warned && FOREIGN_TEXT.test(text)) {
      warned = true;
      warnings.push(
        'The text is not UTF-8 and was read as Windows-1252. If names look wrong, save it as UTF-8.',
      );
    }
    return text;
  };
  const lineByLine = (bytes: Uint8Array) => {
    const lines: string[] = [];
    for (let start = 0, at = 0; at < bytes.length; at++) {
      if (!isLineEnd(bytes[at])) continue;
      const line = bytes.subarray(start, at + 1);
      lines.push(asUtf8(line) ?? asWestern(line));
      start = at + 1;
    }
    return lines.join('');
  };
  return (bytes) => asUtf8(bytes) ?? lineByLine(bytes);
}
