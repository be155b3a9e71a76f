import { InputError } from '../core/errors.ts';
import { message } from '../core/message.ts';
import type { DataFormat } from './dataset.ts';

export interface DataSource {
  /** What messages call it. */
  name: string;
  /** Read once. It may never end. */
  bytes: AsyncIterable<Uint8Array>;
}

/** Puts the file's name before a message about its content. */
export function naming(error: unknown, { name }: DataSource): unknown {
  if (!(error instanceof InputError)) return error;
  return new InputError(message`${name}: ${error.parts ?? error.message}`, error.field);
}

/** Columns and indices do not translate into each other. */
export function checkSameKind(format: DataFormat, trainingColumns: number | undefined): void {
  if (trainingColumns === undefined || (format === 'libsvm') === (trainingColumns === 0)) return;
  const [given, trained] = format === 'libsvm' ? ['LIBSVM text', 'a table'] : ['a table', 'LIBSVM text'];
  throw new InputError(
    `the data is ${given}, but the training data was ${trained}. Both must be of one kind.`,
  );
}
