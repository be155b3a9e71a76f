import type { ColumnType, DataFormat } from '../../app/data/dataset.ts';

export const FORMAT_TITLES: Record<DataFormat, string> = {
  libsvm: 'LIBSVM',
  csv: 'Text table',
  xlsx: 'Workbook',
  arff: 'ARFF',
  sample: 'Sample',
};

export const TYPE_TITLES: Record<ColumnType, string> = {
  number: 'Number',
  category: 'Category',
  date: 'Date',
  ignored: 'Ignored',
};

export const READABLE_FILES = 'CSV, TSV, xlsx, ARFF or LIBSVM';
