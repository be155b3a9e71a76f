import { z } from 'zod';

export const experimentFormatSchema = z.enum([
  'curves-csv',
  'table-csv',
  'table-markdown',
  'table-latex',
  'report',
]);
export type ExperimentFormat = z.infer<typeof experimentFormatSchema>;
