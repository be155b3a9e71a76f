// The form in which the user types an example.
import { InputError } from '../../core/errors.ts';
import type { Example } from '../../core/example.ts';
import type { InputField } from '../columns/column-type.ts';
import { rounded } from '../columns/number.ts';
import type { Chunk } from '../dataset.ts';
import { LibsvmReader } from '../formats/libsvm.ts';
import { tidy } from '../names.ts';
import { featureReader } from './feature-reader.ts';
import { isWide, listedColumns } from './features.ts';
import { type Encoding, isTable } from './schema.ts';
import { sparseEncoder, transformOf } from './sparse-rows.ts';
import { unscaled } from './transform.ts';

const PAIRS_FIELD = 'features';

export function inputFields(encoding: Encoding): InputField[] {
  if (isWide(encoding)) return [{ name: PAIRS_FIELD, type: 'pairs', typical: '' }];
  return listedColumns(encoding).map(({ column, type, position }) => ({
    ...type.field(column),
    // LIBSVM data keeps no mean, so what scales to 0 is typical.
    ...(!isTable(encoding) && { typical: rounded(unscaled(transformOf(encoding.scaling, position), 0)) }),
  }));
}

/** The row that a form starts with. */
export function typicalExample(encoding: Encoding): Example {
  const cells = Object.fromEntries(inputFields(encoding).map(({ name, typical }) => [name, typical]));
  return encodeTyped(encoding, cells);
}

/** Encodes what was typed into the `inputFields`. An empty field is a missing value. */
export function encodeTyped(encoding: Encoding, cells: Record<string, string>): Example {
  const typed = new Map(Object.entries(cells));
  const textOf = (name: string) => tidy(typed.get(name) ?? '');
  if (isWide(encoding)) return sparseEncoder(encoding)(readPairs(textOf(PAIRS_FIELD)), 0);

  const [read, columns] = [featureReader(encoding), listedColumns(encoding)];
  if (isTable(encoding)) return read(columns.map(({ column }) => textOf(column.name)));
  const pairs = columns.map(
    ({ column, type, position }) => [position, type.parser(column)(textOf(column.name)) || 0] as const,
  );
  return read(Object.fromEntries(pairs));
}

function readPairs(text: string): Chunk {
  const reader = new LibsvmReader({ labels: 'optional' });
  try {
    // The question mark keeps an example with no pairs from being a blank line.
    reader.read({ text: `? ${text.replace(/\s+/g, ' ')}\n`, line: 0 });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      'Write the features as index:value pairs, each index once, like 3:0.5 17:1.',
      PAIRS_FIELD,
    );
  }
  return reader.take(true)[0];
}
