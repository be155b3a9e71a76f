import { columnTypeSchema } from '../../app/data/dataset.ts';
import { FORMATS } from '../../app/data/formats/registry.ts';

export const FORMAT_TITLES: Record<string, string> = {
  ...Object.fromEntries(FORMATS.map(({ name, title }) => [name, title])),
  sample: 'Sample',
};

export const TYPE_TITLES = Object.fromEntries(
  columnTypeSchema.options.map((type) => [type, type[0].toUpperCase() + type.slice(1)]),
);

export const ENCODINGS = [
  ['utf-8', 'Unicode: UTF-8'],
  ['utf-16le', 'Unicode: UTF-16'],
  ['utf-16be', 'Unicode: UTF-16, big-endian'],
  ['windows-1252', 'Western: Windows-1252'],
  ['iso-8859-15', 'Western: ISO 8859-15'],
  ['macintosh', 'Western: Mac'],
  ['windows-1250', 'Central European: Windows-1250'],
  ['iso-8859-2', 'Central European: ISO 8859-2'],
  ['windows-1257', 'Baltic: Windows-1257'],
  ['windows-1251', 'Cyrillic: Windows-1251'],
  ['koi8-r', 'Cyrillic: KOI8-R'],
  ['windows-1253', 'Greek: Windows-1253'],
  ['windows-1254', 'Turkish: Windows-1254'],
  ['windows-1255', 'Hebrew: Windows-1255'],
  ['windows-1256', 'Arabic: Windows-1256'],
  ['windows-874', 'Thai: Windows-874'],
  ['windows-1258', 'Vietnamese: Windows-1258'],
  ['gb18030', 'Chinese: GB 18030'],
  ['big5', 'Chinese: Big5'],
  ['shift_jis', 'Japanese: Shift JIS'],
  ['euc-jp', 'Japanese: EUC-JP'],
  ['euc-kr', 'Korean: EUC-KR'],
] as const;
