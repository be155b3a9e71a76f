import { InputError } from '../core/errors.ts';
import { message } from '../core/message.ts';
import type { TrainingColumns, ReadOptions } from './dataset.ts';
import { looksLikeLibsvm } from './formats/libsvm.ts';
import type { Archive } from './formats/zip.ts';
import type { RawTable } from './table/table.ts';
import { openContent, type Content } from './text/container.ts';
import { linesOf, textBlocks, type TextBlock } from './text/lines.ts';
import { PATIENCE, peek } from './text/streams.ts';
import type { Warning } from './wording.ts';

/** The format is judged by this many lines that are not comments, or by fewer if they are long. */
const SNIFFED_LINES = 200;
const SNIFFED_CHARACTERS = 2 ** 19;

export type Input = RawTable | { format: 'libsvm'; blocks: AsyncIterable<TextBlock> };

/** Tells the formats apart by content. Each table format is loaded only when it is needed. */
export async function openInput(
  bytes: AsyncIterable<Uint8Array>,
  options: ReadOptions,
  like: TrainingColumns | undefined,
  warnings: Warning[],
): Promise<Input> {
  let content = await openContent(bytes);
  if (content.kind === 'zip') {
    const archive = await (await import('./formats/zip.ts')).openZip(content.bytes);
    if (archive.has('xl/workbook.xml'))
      return (await import('./formats/xlsx/open.ts')).openXlsx(archive, options, warnings);
    content = await onlyText(archive);
  }

  const expectsLibsvm = like?.columns.length === 0;
  const { lines, blocks } = await firstLines(textBlocks(content, warnings), expectsLibsvm);
  const opening = lines.find((line) => !/^\s*([%#]|$)/.test(line)) ?? '';
  if (lines.every((line) => line.trim() === '')) throw new InputError('the file is empty.');
  if (/^\s*(\{\s*("|$)|\[\s*([[{]|$)|<(\?xml|!doctype|html|table))/i.test(opening)) {
    throw new InputError('the file holds JSON, XML or HTML. Save the data as CSV or xlsx.');
  }
  if (/^\s*@(relation|attribute)\s/i.test(opening))
    return (await import('./formats/arff.ts')).openArff(blocks, options, warnings);
  if (!options.separator?.trim() && looksLikeLibsvm(lines, expectsLibsvm)) {
    if (options.label ?? options.types?.length)
      warnings.push(
        message`LIBSVM text has no columns, so ${{ setting: 'label' }} and ${{ setting: 'type' }} do nothing.`,
      );
    return { format: 'libsvm', blocks };
  }
  return (await import('./formats/csv.ts')).openCsv(blocks, lines, options, warnings);
}

/** A zip archive with one text file in it stands for that file. */
async function onlyText(archive: Archive): Promise<Content> {
  const files = [...archive].filter(([path]) => !/^__macosx\/|(^|\/)\./.test(path));
  const content = files.length === 1 ? await openContent(files[0][1].bytes()) : undefined;
  if (content && content.kind !== 'zip') return content;
  throw new InputError(
    'the file is a zip archive, but neither an xlsx workbook nor a single text file. ' +
      'Unpack it, or save the data as CSV or xlsx.',
  );
}

async function firstLines(text: AsyncIterable<TextBlock>, expectsLibsvm: boolean) {
  const lines: string[] = [];
  let [telling, characters, pauses] = [0, 0, 0];
  const { all } = await peek(text, (block) => {
    if (block.text === '')
      return telling > 0 && (++pauses >= PATIENCE || looksLikeLibsvm(lines, expectsLibsvm));
    for (const line of linesOf(block)) {
      if (line === '' && lines.length > SNIFFED_LINES) continue;
      lines.push(line);
      characters += line.length + 1;
      if (!/^\s*([%#]|$)/.test(line)) telling++;
      if (telling >= SNIFFED_LINES || characters >= (telling > 1 ? 1 : 32) * SNIFFED_CHARACTERS) return true;
    }
    return false;
  });
  return { lines, blocks: all };
}
