import { InputError } from '../errors.ts';
import type { Layout, ReadOptions } from './dataset.ts';
import { looksLikeLibsvm } from './formats/libsvm.ts';
import type { Table } from './table/table.ts';
import { openContent } from './text/container.ts';
import { linesOf, textBlocks, type TextBlock } from './text/lines.ts';
import { PATIENCE, peek } from './text/streams.ts';

/** The format is judged by this many lines that are not comments, or by fewer if they are long. */
const SNIFFED_LINES = 200;
const SNIFFED_CHARACTERS = 2 ** 19;

export type Input = Table | { format: 'libsvm'; blocks: AsyncIterable<TextBlock> };

/** Tells the formats apart by content. Each table format is loaded only when it is needed. */
export async function openInput(
  bytes: AsyncIterable<Uint8Array>,
  options: ReadOptions,
  like: Layout | undefined,
  warnings: string[],
): Promise<Input> {
  const content = await openContent(bytes);
  if (content.kind === 'zip') throw new InputError('workbooks cannot be read yet. Save the sheet as CSV.');

  const expectsLibsvm = like?.columns.length === 0;
  const { lines, blocks } = await firstLines(textBlocks(content, warnings), expectsLibsvm);
  const opening = lines.find((line) => !/^\s*([%#]|$)/.test(line)) ?? '';
  if (lines.every((line) => line.trim() === '')) throw new InputError('the file is empty.');
  if (/^\s*(\{\s*("|$)|\[\s*([[{]|$)|<(\?xml|!doctype|html|table))/i.test(opening)) {
    throw new InputError('the file holds JSON, XML or HTML. Save the data as CSV or xlsx.');
  }
  if (looksLikeLibsvm(lines, expectsLibsvm)) return { format: 'libsvm', blocks };
  return (await import('./formats/csv.ts')).openCsv(blocks, lines, options);
}

async function firstLines(text: AsyncIterable<TextBlock>, expectsLibsvm: boolean) {
  const lines: string[] = [];
  let [telling, characters, pauses] = [0, 0, 0];
  const { all } = await peek(text, (block) => {
    if (block.text === '')
      return telling > 0 && (++pauses >= PATIENCE || looksLikeLibsvm(lines, expectsLibsvm));
    for (const line of linesOf(block)) {
      lines.push(line);
      characters += line.length + 1;
      if (!/^\s*([%#]|$)/.test(line)) telling++;
      if (telling >= SNIFFED_LINES || characters >= (telling > 1 ? 1 : 32) * SNIFFED_CHARACTERS) return true;
    }
    return false;
  });
  return { lines, blocks: all };
}
