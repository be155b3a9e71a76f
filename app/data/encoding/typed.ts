import { InputError } from '../../core/errors.ts';
import type { Example } from '../../core/example.ts';
import { ChunkBuilder } from '../chunk-builder.ts';
import { type Chunk, type DataDescription, NO_LABEL, type Notation } from '../dataset.ts';
import { LibsvmReader } from '../formats/libsvm.ts';
import { sortNames, tidy } from '../names.ts';
import { detectDateOrder, parseDate, parseDuration } from '../table/dates.ts';
import { isMissingQuantity } from '../table/missing.ts';
import { anyNumber, readWritten } from '../table/numbers.ts';
import { DAYS } from '../table/quantity-readers.ts';
import { quote } from '../wording.ts';
import { quantityText } from './decode.ts';
import { Encoder } from './encoder.ts';
import { featureMap, isWide } from './features.ts';
import { type Encoding, isTable, trainingColumnsOf, type UsedColumn, usedColumns } from './schema.ts';
import { SparseRows } from './sparse-rows.ts';
import { isIdentity, scaled, unscaled } from './transform.ts';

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
  return encodeTyped(
    encoding,
    Object.fromEntries(inputFields(encoding).map(({ name, typical }) => [name, typical])),
  );
}

/** Encodes what was typed into the `inputFields`. An empty field is a missing value. */
export function encodeTyped(encoding: Encoding, cells: Record<string, string>): Example {
  const typed = new Map(Object.entries(cells));
  const textOf = (name: string) => tidy(typed.get(name) ?? '');
  if (isWide(encoding)) return new SparseRows(encoding.scaling).encode(readPairs(textOf(PAIRS_FIELD)), 0);

  const builder = new ChunkBuilder();
  if (!isTable(encoding)) {
    for (const { index, name } of featureMap(encoding))
      builder.add(index, readQuantity({ name, type: 'number' }, textOf(name)) || 0);
    builder.endRow(NO_LABEL, 0);
    return new SparseRows(encoding.scaling).encode(builder.take(), 0);
  }

  const trained = trainingColumnsOf(encoding);
  for (const { column, position } of usedColumns(encoding)) {
    const text = textOf(column.name);
    if (column.type === 'category') trained.columns[position].categories = [text];
    else builder.add(position, readQuantity(column, text));
  }
  builder.endRow(NO_LABEL, 0);
  const description: DataDescription = {
    ...trained,
    format: 'csv',
    rows: 1,
    classes: [],
    features: 0,
    warnings: [],
  };
  return new Encoder(encoding, description).encode(builder.take(), 0);
}

type Quantity = Pick<UsedColumn['column'], 'name' | 'type'> & Notation;

/** NaN unless it can be read in one way only. */
function readDate({ dateOrder }: Quantity, text: string): number {
  if (!dateOrder && Math.abs(parseDate(text, 'dmy') - parseDate(text, 'mdy')) > 0) return NaN;
  return parseDate(text, dateOrder ?? detectDateOrder([text]) ?? 'dmy');
}

/** NaN unless it can be read in one way only, and has the column's own unit if any. */
function readNumber({ unit }: Quantity, text: string): number {
  if (unit === DAYS && text.includes(':')) return parseDuration(text);
  const typedUnit = readWritten(text)?.unit;
  if (unit && typedUnit && typedUnit.toLowerCase() !== unit.toLowerCase()) return NaN;
  const bare = unit && typedUnit ? text.normalize('NFKC').replace(typedUnit, '').trim() : text;
  return /^[+-]?[1-9]\d{0,2},\d{3}$/.test(bare) ? NaN : anyNumber(bare);
}

export function readQuantity(column: Quantity, text: string): number {
  if (isMissingQuantity(text)) return NaN;
  const { name, type, unit } = column;
  const value = type === 'date' ? readDate(column, text) : readNumber(column, text);
  if (!Number.isNaN(value)) return value;
  const example =
    type === 'date' ? 'a date like 2024-03-31' : `a number${unit ? ` of ${unit}` : ''} like 1234.5`;
  throw new InputError(`For ${quote(name)}, write ${example} in place of ${quote(text)}.`, name);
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
