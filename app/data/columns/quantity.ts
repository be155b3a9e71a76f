// What numbers and dates share. A value is one scaled feature, and robust scaling adds one for each of its aspects.
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { advice, message, type Message } from '../../core/message.ts';
import { type Notation, notationSchema } from '../conventions.ts';
import { evenSample } from '../counting.ts';
import { fitTransform, refitTransform } from '../encoding/fit-transform.ts';
import type { Quantity } from '../encoding/quantity.ts';
import { ASPECTS, aspectStep, indicesSchema, MISSING } from '../encoding/steps.ts';
import { polylineSchema, unscaled } from '../encoding/transform.ts';
import { tidy } from '../names.ts';
import { formatDuration } from '../table/dates.ts';
import { isMissingQuantity } from '../table/missing.ts';
import { spanOf } from '../table/span.ts';
import type { ColumnHead } from '../table/typing.ts';
import { truthOf } from '../truth.ts';
import { counted, Occurrences, quote, typeSetting } from '../wording.ts';
import { type Cell, wrongCell } from './cell.ts';
import type { ColumnType } from './column-type.ts';

const DAY_MINUTES = 1440;
/** This many different words among numbers or dates may all stand for a missing value. */
const FEW_WORDS = 3;

const quantitySchema = notationSchema.extend({
  name: z.string(),
  type: z.string(),
  curve: polylineSchema.optional(),
  offset: z.number(),
  factor: z.number().positive(),
  /** Stands in for a missing value. */
  fill: z.number(),
  aspects: z.array(z.enum(ASPECTS)).optional(),
  indices: indicesSchema,
  /** The training cells that lay far from all others. */
  wild: z.object({ count: z.number(), value: z.number(), line: z.number() }).optional(),
});
export type QuantityColumn<Name = string> = z.infer<typeof quantitySchema> & { type: Name };

/** A way of writing, and how it came to be known: from the user, from the cells, or not at all. */
export function choose<const T>(given: T | undefined, found: T | undefined, guess: T) {
  const basis = given !== undefined ? 'given' : found !== undefined ? 'found' : 'guessed';
  return { value: given ?? found ?? guess, basis } as const;
}

/** What the training column says of how to read this one. */
export const trainedAs = (type: string, { trained }: ColumnHead) =>
  trained?.type === type ? trained : undefined;

/** Some of the different cells in a column's head that are not missing. */
export const someValues = ({ cells, markers }: ColumnHead) =>
  evenSample([...new Set(cells)]).filter((text) => !isMissingQuantity(text, markers));

/** For a cell that is written in another way than the training column, whose `form` is given in words. */
export const otherForm = ({ name }: ColumnHead, form: string, text: string, line: number) =>
  new InputError(
    `column ${quote(name)} had ${form} in training, but line ${line} has ${quote(text)}, which has no clear meaning there. Write the column as it was in training.`,
  );

/** Tells the user of the cells that were converted. */
export function conversionNote({ name, trained }: ColumnHead, textOf: (value: number) => string) {
  const cells = new Occurrences();
  let first: number;
  return {
    add(line: number, text: string, value: number): number {
      if (Number.isNaN(value)) return value;
      if (cells.count === 0) first = value;
      cells.add(line, text);
      return value;
    },
    warnings: () =>
      cells.report(
        ({ count, example, where }) =>
          `In column ${quote(name)}, ${example} was read as ${textOf(first)} to match ${trained ? 'the training data' : 'the other cells'} (${counted(count, 'cell')}, on ${where}).`,
      ),
  };
}

interface QuantitySyntax {
  noun: string;
  /** How the training column was written, if there is one. */
  form?: string;
  /** Both give a cell's value. Only `parse` takes note of the cell, or refuses it. */
  valueOf(text: string): number;
  parse(text: string, line: number): number;
}

/** Reports the cells that are neither a value nor missing. If a later file has little else, it is refused. */
export function quantityReader(head: ColumnHead, syntax: QuantitySyntax) {
  const { name, markers } = head;
  const { noun, form } = syntax;
  const some = someValues(head);
  const values = some.map((text) => syntax.valueOf(text));
  const unread = some.filter((_, at) => Number.isNaN(values[at]));
  // A word such as "unknown" may be all that a few rows have.
  const isForeign =
    unread.length === some.length
      ? unread.length > 1 || /\d/.test(unread[0] ?? '') || truthOf(unread[0] ?? '') !== undefined
      : unread.length > Math.max(FEW_WORDS, some.length / 2);
  const span = spanOf(values);
  const strays = new Occurrences();
  return {
    facts: span && { span },
    read(cell: string, line: number): number {
      const text = tidy(cell);
      const value = markers && isMissingQuantity(text, markers) ? NaN : syntax.parse(text, line);
      if (!Number.isNaN(value) || isMissingQuantity(text, markers)) return value;
      if (form && isForeign) throw otherForm(head, form, text, line);
      strays.add(line, text);
      return value;
    },
    warnings: () =>
      strays.report(
        ({ count, example, where }) =>
          message`Column ${quote(name)} has ${counted(count, 'cell')} with no ${noun}, such as ${example} (${where}), read as missing. If the column holds categories, use ${typeSetting(name, 'category')}.`,
      ),
  };
}

/** Where numbers and dates differ, once they are stored. */
interface QuantityKind<Name> {
  name: Name;
  input: 'number' | 'days';
  text(value: number, column: Notation): string;
  /** The aspects that tell the training rows apart, beside being missing. */
  aspects(quantity: Quantity): string[];
  /** The value of a cell that no others explain. NaN unless it can be read in one way only. */
  parse(cell: NonNullable<Cell>, column: QuantityColumn): number;
  /** How such a cell should be written. */
  example(column: QuantityColumn): string;
  /** Whether the column holds times of day or durations, which are stored as days. */
  holdsTimes(column: QuantityColumn): boolean;
  /** What a feature stands for. `isLimit` if it is at an end of the column's curve. */
  decode(column: QuantityColumn, feature: number, isRow: boolean, isLimit: boolean): string;
}

export function quantityEncoding<Name extends string>(kind: QuantityKind<Name>) {
  const { name: type, input, text } = kind;
  const gaps = ({ missing }: Quantity) => (missing > 0 ? [MISSING] : []);
  return {
    name: type,
    schema: quantitySchema.extend({ type: z.literal(type) }),
    text,
    fit(name, { quantity, ...facts }, method) {
      // With no value to compare it with, a value in later data could only be noise.
      if (quantity.moments.count === 0 && quantity.missing > 0) return undefined;
      const transform = fitTransform(quantity, method, `column ${quote(name)}`);
      const aspects = method.scale === 'robust' && {
        aspects: [...gaps(quantity), ...kind.aspects(quantity)],
      };
      return { name, type, ...notationSchema.parse(facts), ...transform, ...aspects };
    },
    grow(column, { quantity }, { scale }, isInUse) {
      if (quantity.moments.count === 0) return column;
      const transform = refitTransform(column, quantity, scale, isInUse, `column ${quote(column.name)}`);
      if (scale !== 'robust') return { ...column, ...transform };
      // Stored vectors get 0 for a new aspect. That is right for "missing", but any other needs a new scaling.
      const added = [...gaps(quantity), ...(transform ? kind.aspects(quantity) : [])];
      return { ...column, ...transform, aspects: [...new Set([...(column.aspects ?? []), ...added])] };
    },
    warnings(column): Message[] {
      const { name, wild, curve } = column;
      if (!wild) return [];
      const { count, value, line } = wild;
      const cell = `${text(value, column)}${line ? ` on line ${line}` : ''}`;
      const found = `Column ${quote(name)} has ${counted(count, 'value')} far from all the others: ${count > 1 ? 'the farthest is ' : ''}${cell}.`;
      return [
        curve
          ? `${found} Such values were left out of the scaling, and count as lying just beyond the others. If they stand for "unknown", empty those cells.`
          : message`${found} Scaling has flattened the rest of the column. Mend the data if it is wrong. ${advice`If it is right, use ${{ setting: 'scale', value: 'robust' }}.`}`,
      ];
    },
    parser: (column) => (cell) => {
      const { name } = column;
      const own = typeof cell === 'string' ? tidy(cell) : cell;
      const value = kind.parse(own, column);
      if (!Number.isNaN(value)) return value;
      if (typeof own !== 'string') throw wrongCell(column, cell);
      if (isMissingQuantity(own)) return NaN;
      throw new InputError(
        `For ${quote(name)}, write ${kind.example(column)} in place of ${quote(own)}.`,
        name,
      );
    },
    // A missing value shows as the one that filled it, unless a feature says that it was missing.
    decode(column, [feature, ...aspects], isRow) {
      if (aspects[column.aspects?.indexOf(MISSING) ?? -1] > 0.5) return '';
      const value = unscaled(column, feature);
      const limit = column.curve?.values.indexOf(value) ?? -1;
      const sign = limit === 0 ? '≤ ' : limit + 1 === column.curve?.values.length ? '≥ ' : '';
      if (!kind.holdsTimes(column)) return sign + kind.decode(column, feature, isRow, sign !== '');
      // A moment that was never in a cell is shown to the minute.
      return sign + formatDuration(isRow ? value : Math.round(value * DAY_MINUTES) / DAY_MINUTES);
    },
    lower: ({ curve, offset, factor, fill, aspects = [] }) => ({
      input,
      steps: [{ op: 'scale', curve, offset, factor, fill }, ...aspects.map(aspectStep)],
    }),
  } satisfies Partial<ColumnType<QuantityColumn<Name>>>;
}
