import path from 'node:path';
import { InputError } from '../../app/core/errors.ts';
import { checkWritable } from '../disk.ts';

/** Refuses a file that cannot be written, or that has no known extension. Gives its extension. */
export function checkOutput<Known extends string>(
  flag: string,
  file: string,
  known: readonly Known[],
  otherFiles: (string | undefined)[],
): Known {
  const extension = known.find((candidate) => path.extname(file).toLowerCase() === `.${candidate}`);
  if (!extension) throw new InputError(`The file of ${flag} must end in .${known.join(', .')}.`);
  checkWritable(file, otherFiles);
  return extension;
}
