import type { Archive, ZippedFile } from '../zip.ts';
import { readXml, unescapeXml, type XmlHandler } from './xml.ts';

export interface Sheet {
  name: string;
  hidden: boolean;
  file: ZippedFile;
}

/** What a cell's format says about its number. A count of digits pads it with zeros, as for a postcode. */
type NumberStyle = 'date' | 'time' | 'percent' | 'plain' | { digits: number };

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

/** Undefined for an archive that is no workbook. */
export async function readWorkbook(archive: Archive): Promise<Workbook | undefined> {
  const path = (await relationsOf(archive, '')).get('officeDocument') ?? 'xl/workbook.xml';
  const relations = await relationsOf(archive, path);
  const part = (key: string, usual = '') => archive.get(relations.get(key) ?? usual);

  const sheets: Sheet[] = [];
  let [isWorkbook, countsFrom1904] = [false, false];
  await readXml(path.endsWith('.xml') ? archive.get(path) : undefined, {
    open(tag, attributes) {
      if (tag === 'workbook') isWorkbook = true;
      if (tag === 'workbookPr') countsFrom1904 ||= /^(1|true)$/.test(attributes().date1904 ?? '');
      if (tag !== 'sheet') return;
      const { name = '', state = 'visible', ...others } = attributes();
      const file = part(Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1] ?? '');
      if (file) sheets.push({ name: unescapeXml(name), hidden: state !== 'visible', file });
    },
  });
  if (!isWorkbook) return undefined;
  const strings = await readStrings(part('sharedStrings', 'xl/sharedstrings.xml'));
  const styles = await readStyles(part('styles', 'xl/styles.xml'));
  return { sheets, strings, styles, countsFrom1904 };
}

/** The paths of the parts that a part refers to: worksheets by their IDs, and the others by their kinds. */
async function relationsOf(archive: Archive, path: string): Promise<Map<string, string>> {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const paths = new Map<string, string>();
  await readXml(archive.get(`${folder}_rels/${path.slice(folder.length)}.rels`), {
    open(tag, attributes) {
      if (tag !== 'Relationship') return;
      const { Id = '', Type = '', Target = '' } = attributes();
      const kind = Type.slice(Type.lastIndexOf('/') + 1);
      const steps: string[] = [];
      for (const step of (Target.startsWith('/') ? Target : folder + Target).toLowerCase().split('/')) {
        if (step === '..') steps.pop();
        else if (step !== '' && step !== '.') steps.push(step);
      }
      paths.set(kind === 'worksheet' ? Id : kind, steps.join('/'));
    },
  });
  return paths;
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
  if ([18, 19, 20, 21, 45, 46, 47].includes(id)) return 'time';
  const isDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return isDate ? 'date' : 'plain';
}

function customStyle(code: string): NumberStyle {
  if (/\[(h+|m+|s+)\]/i.test(code)) return 'time';
  const bare = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|general/gi, '');
  if (/^0{2,20}$/.test(bare)) return { digits: bare.length };
  if (/[ymdhs]/i.test(bare) && !/#|(?<!s\.0*)0/i.test(bare))
    return /[hs]/i.test(bare) && !/[yd]/i.test(bare) ? 'time' : 'date';
  return bare.includes('%') ? 'percent' : 'plain';
}
