import type { ReadOptions } from '../dataset.ts';
import { arff } from './arff.ts';
import type { FileFormat } from './format.ts';

const TABLE_OPTIONS = ['headerRow', 'decimal', 'dateOrder'] as const;

const listed = <const Name extends string>(formats: readonly FileFormat<Name>[]) => formats;

/** Every format. CSV and LIBSVM have no signature, so they need no opener: they get the text that no other format opens. */
export const FORMATS = listed([
  {
    name: 'csv',
    title: 'Text table',
    knownAs: ['CSV', 'TSV'],
    options: [...TABLE_OPTIONS, 'separator', 'encoding', 'quote'],
  },
  {
    name: 'xlsx',
    title: 'Workbook',
    knownAs: ['xlsx'],
    options: [...TABLE_OPTIONS],
    openArchive: async (...input) => (await import('./xlsx/open.ts')).openXlsx(...input),
  },
  arff,
  { name: 'libsvm', title: 'LIBSVM', options: ['encoding'] },
]);

export type FormatName = (typeof FORMATS)[number]['name'];

export const takesOption = (format: string, option: keyof ReadOptions) =>
  FORMATS.some(({ name, options }) => name === format && options.includes(option));

/** As a list in a sentence. */
export const READABLE_FILES = FORMATS.flatMap(({ title, knownAs }) => knownAs ?? title)
  .join(', ')
  .replace(/,(?=[^,]*$)/, ' or');
