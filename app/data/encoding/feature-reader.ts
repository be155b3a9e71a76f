// From one row, as a program holds it or a form gives it, to an example.
import { InputError } from '../../core/errors.ts';
import type { Example } from '../../core/example.ts';
import { ChunkBuilder } from '../chunk-builder.ts';
import { type Chunk, NO_LABEL } from '../dataset.ts';
import { DAY_MILLISECONDS } from '../table/dates.ts';
import { type Encoding, isTable, trainingColumnsOf, type UsedColumn, usedColumns } from './schema.ts';
import { SparseRows } from './sparse-rows.ts';
import { TableRows } from './table-rows.ts';
import { readQuantity } from './typed-quantity.ts';
import { MAX_INDEX } from '../limits.ts';
import { categoryKey, nameFinder, tidy } from '../names.ts';
import { counted, quote, quoteSome } from '../wording.ts';

export type Cell = number | string | boolean | Date | null | undefined;

/** An array, whose first number is feature 1. Or an object: a table's row by column, or sparse features by their number. */
export type Features = ArrayLike<Cell> | Readonly<Record<string, Cell>>;

const isList = (x: unknown): x is ArrayLike<Cell> => Array.isArray(x) || ArrayBuffer.isView(x);

function describe(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  return isList(value) ? 'a list' : value instanceof Object ? 'an object' : String(value);
}

function checkShape(x: unknown): void {
  if (isList(x) || (typeof x === 'object' && x !== null && !(Symbol.iterator in x))) return;
  throw new InputError(`An example must be an array or a plain object, not ${describe(x)}.`);
}

/** Reads examples whose features go by number. */
function numberedReader(encoding: Encoding): (x: Features, line: number) => Example {
  const rows = new SparseRows(encoding.scaling);
  const builder = new ChunkBuilder();
  return (x, line) => {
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
    return rows.encode(builder.take(), 0);
  };
}

function indexOf(key: string): number {
  if (/^(0|[1-9]\d*)$/.test(key) && Number(key) <= MAX_INDEX) return Number(key);
  throw new InputError(
    `This model's features go by number, so it has none called ${quote(key)}. For columns with names, create it with a table as its data.`,
  );
}

/** Reads a cell as a stored chunk holds it. */
function cellReader(column: UsedColumn['column'], encoding: Encoding): (cell: Cell) => number {
  const refuse = (cell: unknown) =>
    new InputError(
      `Column ${quote(column.name)} is ${describe(cell)}. It must be a ${column.type}, or null where it is missing.`,
      column.name,
    );
  const find =
    column.type === 'category' &&
    nameFinder(column.categories, categoryKey, encoding.conventions?.exactNames);
  const exact = new Map(
    column.type === 'category' ? column.categories.map((name, position) => [name, position]) : [],
  );
  return (cell) => {
    if (cell === null || cell === undefined) return NaN;
    const isDate = cell instanceof Date;
    if (
      (typeof cell === 'object' && !isDate) ||
      ((typeof cell === 'number' || isDate) && !Number.isFinite(Number(cell)))
    )
      throw refuse(isDate ? NaN : cell);
    if (find) {
      const position = exact.get(String(cell)) ?? find(tidy(String(cell)));
      // As in a file, a category that training never met counts as missing.
      return position < 0 ? NaN : position;
    }
    if (typeof cell === 'string') return readQuantity(column, tidy(cell));
    if (isDate !== (column.type === 'date')) throw refuse(cell);
    return Number(cell) / (isDate ? DAY_MILLISECONDS : 1);
  };
}

/** Reads a table's rows. Keys that are no column in use, such as the label, are passed over. */
function tableReader(encoding: Encoding): (x: Features, line: number) => Example {
  const used = usedColumns(encoding).map(({ column, position }) => ({
    name: column.name,
    position,
    read: cellReader(column, encoding),
  }));
  const trained = trainingColumnsOf(encoding);
  const encoder = new TableRows(encoding, trained);
  encoder.update({ ...trained, rows: 0 });
  const chunk: Chunk = {
    labels: Int32Array.of(NO_LABEL),
    lines: new Int32Array(1),
    starts: Int32Array.of(0, used.length),
    indices: Int32Array.from(used, ({ position }) => position),
    values: new Float64Array(used.length),
  };
  const names = () => quoteSome(used.map(({ name }) => name));
  return (x, line) => {
    const isByPosition = isList(x);
    if (isByPosition && x.length !== used.length)
      throw new InputError(
        `The example has ${counted(x.length, 'value')}, and the model takes ${used.length}: ${names()}.`,
      );
    for (let i = 0; i < used.length; i++) {
      const { name, read } = used[i];
      const cell = isByPosition ? x[i] : x[name];
      if (cell === undefined && !isByPosition && !(name in x))
        throw new InputError(
          `The example has no column ${quote(name)}. Give it as null if it is missing. The model takes ${names()}.`,
          name,
        );
      chunk.values[i] = read(cell);
    }
    chunk.lines[0] = line;
    return encoder.encode(chunk, 0);
  };
}

export function featureReader(encoding: Encoding): (x: Features, line?: number) => Example {
  const read = isTable(encoding) ? tableReader(encoding) : numberedReader(encoding);
  return (x, line = 0) => {
    checkShape(x);
    return read(x, line);
  };
}

/** The highest feature number of an example that has been read. */
export const widthOfFeatures = (x: Features) => (isList(x) ? x.length : Number(Object.keys(x).at(-1) ?? 0));
