import { InputError } from '../../core/errors.ts';
import type { Example } from '../../core/example.ts';
import type { Chunk } from '../dataset.ts';
import { LibsvmReader } from '../formats/libsvm.ts';
import { sortNames, tidy } from '../names.ts';
import { DAYS } from '../table/quantity-readers.ts';
import { quantityText } from './decode.ts';
import { featureReader } from './feature-reader.ts';
import { featureMap, isWide } from './features.ts';
import { type Encoding, isTable, usedColumns } from './schema.ts';
import { SparseRows } from './sparse-rows.ts';
import { isIdentity, scaled, unscaled } from './transform.ts';
import { readQuantity } from './typed-quantity.ts';

/** One field of a form in which the user types an example. Wide LIBSVM data has a single one, for index:value `text`. */
export interface InputField {
  name: string;
  type: 'number' | 'date' | 'category' | 'text';
  categories?: string[];
  /** What the training cells had beside their numbers. It may be typed or left out. */
  unit?: string;
  typical: string;
}

const PAIRS_FIELD = 'features';

export function inputFields(encoding: Encoding): InputField[] {
  const rounded = (value: number) => String(Number(value.toPrecision(4)));
  if (isWide(encoding)) return [{ name: PAIRS_FIELD, type: 'text', typical: '' }];
  if (!isTable(encoding)) {
    return featureMap(encoding).map((feature) => ({
      name: feature.name,
      type: 'number',
      typical: rounded(unscaled(feature, 0)),
    }));
  }
  return usedColumns(encoding).map(({ column }) => {
    const { name, type } = column;
    if (column.type === 'category')
      return { name, type, categories: sortNames(column.categories), typical: column.commonest };
    const isPlain = type === 'number' && isIdentity(column);
    const typical = isPlain
      ? rounded(column.fill)
      : quantityText(column, [scaled(column, column.fill)], false);
    return { name, type, typical, ...(column.unit && column.unit !== DAYS && { unit: column.unit }) };
  });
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
  if (isWide(encoding)) return new SparseRows(encoding.scaling).encode(readPairs(textOf(PAIRS_FIELD)), 0);

  const read = featureReader(encoding);
  if (isTable(encoding)) return read(usedColumns(encoding).map(({ column }) => textOf(column.name)));
  const numberOf = (name: string) => readQuantity({ name, type: 'number' }, textOf(name)) || 0;
  return read(Object.fromEntries(featureMap(encoding).map(({ index, name }) => [index, numberOf(name)])));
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
