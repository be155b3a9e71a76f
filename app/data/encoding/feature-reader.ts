// From one row, as a program holds it or a form gives it, to an example.
import { InputError } from '../../core/errors.ts';
import type { Example } from '../../core/example.ts';
import { ChunkBuilder } from '../chunk-builder.ts';
import { type Cell, describe, isList, type Value, wrongCell } from '../columns/cell.ts';
import { NO_LABEL } from '../dataset.ts';
import { MAX_INDEX } from '../limits.ts';
import { columnFinder } from '../names.ts';
import { isMissingName } from '../table/missing.ts';
import { counted, quote, quoteSome } from '../wording.ts';
import { type Encoding, isTable } from './schema.ts';
import { sparseEncoder } from './sparse-rows.ts';
import { parsedColumns, tableEncoder, UNSEEN } from './table-rows.ts';

export type { Cell };

/** An array, whose first number is feature 1. Or an object: a table's row by column, or sparse features by their number. */
export type Features = ArrayLike<Cell> | Readonly<Record<string, Cell>>;

/** Reads examples whose features go by number. */
function numberedReader(encoding: Encoding): (x: Features, line?: number) => Example {
  const encode = sparseEncoder(encoding);
  const builder = new ChunkBuilder();
  return (x, line = 0) => {
    checkKind(x);
    if (isList(x) && (!x.length || (encoding.features && x.length !== encoding.features))) {
      throw new InputError(
        `The example has ${counted(x.length, 'feature')}, and the model takes ${encoding.features || 'at least one'}.`,
      );
    }
    const entries = isList(x)
      ? Array.from(x, (value, i): [number, Cell] => [i + 1, value])
      : Object.entries(x).map(([key, value]): [number, Cell] => [indexOf(key), value]);
    const fault = entries.find(([, value]) => !Number.isFinite(value));
    if (fault)
      throw new InputError(`Feature ${fault[0]} is ${describe(fault[1])}. It must be a finite number.`);
    for (const [index, value] of entries) builder.add(index, Number(value));
    builder.endRow(NO_LABEL, line);
    return encode(builder.take(), 0);
  };
}

function indexOf(key: string): number {
  if (/^(0|[1-9]\d*)$/.test(key) && Number(key) <= MAX_INDEX) return Number(key);
  throw new InputError(
    `This model's features go by number, so it has none called ${quote(key)}. For columns with names, create it with a table as its data.`,
  );
}

/** Reads a table's row as a value for each column in use, until the next call. Other keys, such as the label, are passed over. */
export function valueReader(encoding: Encoding): (x: Features) => Value[] {
  const columns = parsedColumns(encoding);
  const names = () => quoteSome(columns.map(({ column }) => column.name));
  const values = columns.map((): Value => NaN);
  function keyFinder(x: object) {
    const keys = Object.keys(x).filter((key) => !columns.some(({ column }) => column.name === key));
    const find = columnFinder(keys);
    return (name: string) => keys[find(name)] ?? name;
  }
  return (x) => {
    checkKind(x);
    const isByPosition = isList(x);
    if (isByPosition && x.length !== columns.length)
      throw new InputError(
        `The example has ${counted(x.length, 'value')}, and the model takes ${columns.length}: ${names()}.`,
      );
    let looseKeys: ReturnType<typeof keyFinder> | undefined;
    columns.forEach(({ column, type, parse }, at) => {
      const { name } = column;
      // As in a file, a name may have another case or other word breaks.
      const key = isByPosition || name in x ? name : (looseKeys ??= keyFinder(x))(name);
      const cell = (isByPosition ? x[at] : x[key]) ?? null;
      if (cell === null && !isByPosition && !(key in x))
        throw new InputError(
          `The example has no column ${quote(name)}. Give it as null if it is missing. The model takes ${names()}.`,
          name,
        );
      const plain = cell instanceof Date ? Number(cell) : cell;
      if (
        cell !== null &&
        (typeof plain === 'object' || (typeof plain === 'number' && !Number.isFinite(plain)))
      )
        throw wrongCell(column, plain);
      values[at] = cell === null ? NaN : parse(cell);
      if (type.isNominal && Number.isNaN(values[at]) && !isMissingName(String(cell))) values[at] = UNSEEN;
    });
    return values;
  };
}

function checkKind(x: Features): void {
  if (!isList(x) && (typeof x !== 'object' || x === null || Symbol.iterator in x))
    throw new InputError(`An example must be an array or a plain object, not ${describe(x)}.`);
}

export function featureReader(encoding: Encoding): (x: Features, line?: number) => Example {
  if (!isTable(encoding)) return numberedReader(encoding);
  const [read, encode] = [valueReader(encoding), tableEncoder(encoding)];
  return (x, line = 0) => encode(read(x), line);
}

/** The highest feature number of an example that has been read. */
export const widthOfFeatures = (x: Features) => (isList(x) ? x.length : Number(Object.keys(x).at(-1) ?? 0));
