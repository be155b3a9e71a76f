import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const STYLES =
  '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd\\.mm\\.yyyy\\ hh:mm"/>' +
  '<numFmt numFmtId="165" formatCode="0.0 &quot;days&quot;"/><numFmt numFmtId="166" formatCode="00000"/>' +
  '<numFmt numFmtId="167" formatCode="[h]:mm"/></numFmts>' +
  '<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/>' +
  '<xf numFmtId="9"/><xf numFmtId="165"/><xf numFmtId="166"/><xf numFmtId="167"/><xf numFmtId="21"/></cellXfs></styleSheet>';
export const STYLE = { date: 1, dateTime: 2, percent: 3, days: 4, postcode: 5, duration: 6, time: 7 };

const escape = (text) => text.replace(/[&<>"]|[^\0-\x7f]/gu, (sign) => `&#${sign.codePointAt(0)};`);

export async function zipOf(files) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, dataDescriptor: false });
  for (const [name, text] of Object.entries(files)) await writer.add(name, new TextReader(text));
  return Buffer.from(await writer.close());
}

/** A cell is a number, a string, null, or `{ attributes, xml }` for anything else. A sheet named _x is hidden. */
export function workbookOf(sheets, { date1904 = false } = {}) {
  const strings = [];
  const cellXml = (cell, reference) => {
    if (cell === null) return '';
    if (typeof cell === 'number') return `<c r="${reference}"><v>${cell}</v></c>`;
    if (typeof cell === 'string') return `<c r="${reference}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    return `<c r="${reference}" ${cell.attributes ?? ''}>${cell.xml}</c>`;
  };
  const rowXml = (cells, row) =>
    `<row r="${row + 1}">${cells.map((cell, at) => cellXml(cell, String.fromCharCode(65 + at) + (row + 1))).join('')}</row>`;
  const names = Object.keys(sheets);
  const listed = names.map(
    (name, at) =>
      `<sheet name="${escape(name)}" ${name.startsWith('_') ? 'state="hidden"' : ''} r:id="s${at}"/>`,
  );
  const related = names.map(
    (_, at) => `<Relationship Id="s${at}" Type="${RELATIONS}/worksheet" Target="worksheets/${at}.xml"/>`,
  );
  const parts = names.map((name, at) => [
    `xl/worksheets/${at}.xml`,
    `<worksheet><sheetData>${sheets[name].map(rowXml).join('')}</sheetData></worksheet>`,
  ]);
  return zipOf({
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONS}"><workbookPr date1904="${date1904}"/><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${related.join('')}</Relationships>`,
    ...Object.fromEntries(parts),
    'xl/sharedStrings.xml': `<sst>${strings.map((text) => `<si><t>${escape(text)}</t></si>`).join('')}</sst>`,
    'xl/styles.xml': STYLES,
  });
}

export const styled = (value, style) => ({ attributes: `s="${style}"`, xml: `<v>${value}</v>` });
