// What a data set keeps of an ignored column, so that its rows can still be told apart and grouped by it.
import { InputError } from '../../core/errors.ts';
import { shorten } from '../../core/format.ts';
import type { CellReader, TableClues } from '../columns/column-type.ts';
import { date } from '../columns/date.ts';
import { number } from '../columns/number.ts';
import { categoryKey, hashOf, tidy } from '../names.ts';
import { isMissingName } from './missing.ts';
import { type ColumnHead, recognisedType } from './typing.ts';

const MOST_NAMES = 256;
const NAME_LENGTH = 80;
/** Most IDs have no other spelling than their case, which is far quicker to tell. */
const PLAIN_ID = /^([a-z][\w@.-]{2,}|[1-9]\d*)$/i;
/** Among numbers or dates, the hash of any other cell lies above this. */
const STRAY = 2 ** 53;
/** An absent cell is a missing one, so 0 is stored as this. */
const ZERO = Number.MIN_VALUE;

/** The number or date behind a key, or NaN. */
export const quantityOfKey = (key: number) => (key === ZERO ? 0 : key < STRAY ? key : NaN);

/** Cells that would be one category get one hash. Unless the column `isHashed`, every value is 0. */
function hashReader({ choice, markers, isHashed }: ColumnHead, table: TableClues): CellReader {
  function keyOf(cell: string): string {
    if (table.conventions.exactNames) return tidy(cell);
    return PLAIN_ID.test(cell) ? cell.toLowerCase() : categoryKey(tidy(cell));
  }
  return {
    read: (cell) => (isMissingName(cell.trim(), markers) ? NaN : isHashed ? hashOf(keyOf(cell)) : 0),
    facts: () => ({ reason: choice?.reason, ...(isHashed && { isHashed }) }),
    warnings: () => [],
  };
}

/** Remembers the text of the values that recur in over one row in `MOST_NAMES` (Misra and Gries 1982), and of no single cell. */
function namingReader(hashes: CellReader): CellReader {
  const seen = new Map<number, { name: string; count: number; isKept?: true }>();
  return {
    ...hashes,
    read(cell, line) {
      const key = hashes.read(cell, line);
      const known = seen.get(key);
      if (known) {
        // A cell is a slice, which would keep alive the whole block of text that it was cut from.
        if (!known.isKept) Object.assign(known, { name: structuredClone(known.name), isKept: true });
        known.count++;
      } else if (key && seen.size < MOST_NAMES) seen.set(key, { name: cell, count: 1 });
      else if (key) {
        for (const [other, own] of seen) if (--own.count === 0) seen.delete(other);
      }
      return key;
    },
    facts: () => ({
      ...hashes.facts(),
      names: [...seen].flatMap(([key, { name, isKept }]) =>
        isKept ? { key, name: shorten(tidy(name), NAME_LENGTH) } : [],
      ),
    }),
  };
}

/** A cell's key is its value in a column of numbers or dates, and else its hash. No cell is ever refused. */
export function keyReader(head: ColumnHead, table: TableClues): CellReader {
  const hashes = hashReader(head, table);
  if (!head.isHashed) return hashes;
  const choice = recognisedType(head, [number, date]);
  const type = [number, date].find(({ name }) => name === choice?.type);
  if (!type) return namingReader(hashes);
  const values = type.reader(head, table);
  function valueOf(cell: string, line: number): number {
    try {
      return values.read(cell, line);
    } catch (error) {
      if (error instanceof InputError) return NaN;
      throw error;
    }
  }
  return {
    ...hashes,
    read(cell, line) {
      const value = valueOf(cell, line);
      return Math.abs(value) < STRAY ? value || ZERO : STRAY + hashes.read(cell, line);
    },
    facts: () => ({ ...hashes.facts(), holds: { ...values.facts(), type: type.name } }),
  };
}
