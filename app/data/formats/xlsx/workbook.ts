import type { Archive, ZippedFile } from '../zip.ts';
import { readXml, unescapeXml, type XmlHandler } from './xml.ts';

export interface Sheet {
  name: string;
  hidden: boolean;
  file: ZippedFile;
}

/** What a cell's format says about its number. A count of digits pads it with zeros, as for a postcode. */
export type NumberStyle = 'date' | 'percent' | 'plain' | { digits: number };

export interface Workbook {
  sheets: Sheet[];
  strings: string[];
  styles: NumberStyle[];
  countsFrom1904: boolean;
}

/** Collects the text of a string that may come in runs, without its phonetic guides. */
export class RichText implements XmlHandler {
  private text = '';
  private phonetic = false;

  open(tag: string): void {
    if (tag === 'rPh') this.phonetic = true;
  }

  close(tag: string, text: string): void {
    if (tag === 'rPh') this.phonetic = false;
    else if (tag === 't' && !this.phonetic) this.text += text;
  }

  take(): string {
    const { text } = this;
    this.text = '';
    return text;
  }
}

export async function readWorkbook(archive: Archive): Promise<Workbook> {
  const parts = new Map<string, ZippedFile | undefined>();
  await readXml(archive.get('xl/_rels/workbook.xml.rels'), {
    open(tag, attributes) {
      if (tag !== 'Relationship') return;
      const { Id = '', Type = '', Target = '' } = attributes();
      const file = archive.get((Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`).toLowerCase());
      const kind = Type.slice(Type.lastIndexOf('/') + 1);
      parts.set(kind === 'worksheet' ? Id : kind, file);
    },
  });

  const sheets: Sheet[] = [];
  let countsFrom1904 = false;
  await readXml(archive.get('xl/workbook.xml'), {
    open(tag, attributes) {
      if (tag === 'workbookPr') countsFrom1904 ||= /^(1|true)$/.test(attributes().date1904 ?? '');
      if (tag !== 'sheet') return;
      const { name = '', state = 'visible', ...others } = attributes();
      const file = parts.get(Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1] ?? '');
      if (file) sheets.push({ name: unescapeXml(name), hidden: state !== 'visible', file });
    },
  });
  const strings = await readStrings(parts.get('sharedStrings') ?? archive.get('xl/sharedstrings.xml'));
  const styles = await readStyles(parts.get('styles') ?? archive.get('xl/styles.xml'));
  return { sheets, strings, styles, countsFrom1904 };
}

async function readStrings(file: ZippedFile | undefined): Promise<string[]> {
  const strings: string[] = [];
  const rich = new RichText();
  await readXml(file, {
    open: (tag) => rich.open(tag),
    close: (tag, text) => (tag === 'si' ? strings.push(rich.take()) : rich.close(tag, text)),
  });
  return strings;
}

async function readStyles(file: ZippedFile | undefined): Promise<NumberStyle[]> {
  const codes = new Map<string, string>();
  const styles: NumberStyle[] = [];
  let section = '';
  await readXml(file, {
    open(tag, attributes) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(tag)) section = tag;
      const { numFmtId = '0', formatCode = '' } = attributes();
      if (tag === 'numFmt' && section === 'numFmts') codes.set(numFmtId, unescapeXml(formatCode));
      if (tag !== 'xf' || section !== 'cellXfs') return;
      const code = codes.get(numFmtId);
      styles.push(code === undefined ? builtInStyle(Number(numFmtId)) : customStyle(code));
    },
  });
  return styles;
}

/** The formats that ECMA-376 numbers in advance, with the East Asian dates. */
function builtInStyle(id: number): NumberStyle {
  if (id === 9 || id === 10) return 'percent';
  const dates = [
    [14, 22],
    [27, 36],
    [45, 47],
    [50, 58],
  ];
  return dates.some(([from, to]) => id >= from && id <= to) ? 'date' : 'plain';
}

function customStyle(code: string): NumberStyle {
  const bare = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|general/gi, '');
  if (/^0{2,20}$/.test(bare)) return { digits: bare.length };
  if (/[ymdhs]/i.test(bare) && !/#|(?<!s\.0*)0/i.test(bare)) return 'date';
  return bare.includes('%') ? 'percent' : 'plain';
}
