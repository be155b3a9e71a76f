import path from 'node:path';
import { InputError } from '../../app/core/errors.ts';

export function extensionOf<Known extends string>(
  flag: string,
  file: string,
  known: readonly Known[],
): Known {
  const extension = known.find((candidate) => path.extname(file).toLowerCase() === `.${candidate}`);
  if (!extension) throw new InputError(`The file of ${flag} must end in .${known.join(', .')}.`);
  return extension;
}
