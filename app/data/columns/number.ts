import { InputError } from '../../core/errors.ts';
import { notationSchema } from '../conventions.ts';
import { binned } from '../counting.ts';
import { isIdentity, original, scaled, unscaled } from '../encoding/transform.ts';
import { DAYS, formatDuration, parseDuration } from '../table/dates.ts';
import { isNumber, plainNumber, provenDecimal, readWritten } from '../table/numbers.ts';
import { spanOf } from '../table/span.ts';
import { codeType, identifierType } from '../table/typing.ts';
import { conversion, converted, isMagnitude, isSign } from '../table/units.ts';
import { quote } from '../wording.ts';
import type { ColumnType } from './column-type.ts';
import { flagValue, numberForm, numberReader } from './number-reader.ts';
import { type QuantityColumn, quantityEncoding } from './quantity.ts';

/** A unit must be the column's own, or clearly convert to it. A bare number is in the column's unit. */
function parseTyped(text: string, column: QuantityColumn): number {
  if (column.unit === DAYS && text.includes(':')) return parseDuration(text);
  const written = readWritten(text);
  if (!written) return flagValue(text, column);
  if (/^\D*[1-9]\d{0,2},\d{3}(?![\d.,])/.test(text) && !/^\D*[.,]/.test(text)) return NaN;
  const { unit } = written;
  const value = written[provenDecimal(written) ?? '.'];
  if (!column.unit && !isSign(unit) && !isMagnitude(unit)) return NaN;
  return unit ? converted(value, conversion({ unit, span: spanOf([value]) }, column)) : value;
}

/** Older model files have no span, only the typical value that fills gaps. */
export const spanOfModel = ({ span, fill }: QuantityColumn) => span ?? spanOf([fill / 4, fill * 2]);

export const rounded = (value: number) => String(Number(value.toPrecision(4)));

export const number: ColumnType<QuantityColumn<'number'>> = {
  mayBeCodes: true,
  recognise(head, { present, quantity }) {
    if (quantity?.type !== 'number') return undefined;
    const filled = { ...head, cells: present };
    return identifierType(filled) ?? codeType(filled) ?? { type: 'number' };
  },
  overrule: identifierType,
  fits: isNumber,
  reader: numberReader,
  cell: (value) => value,
  histogram: (values) => binned(values, rounded),
  sheetCell(text, { unit }, decimal) {
    if (unit === DAYS && parseDuration(text) >= 0) return { serial: parseDuration(text), style: 'time' };
    const plain = plainNumber(text, decimal);
    return plain && Number(plain);
  },
  facts: (column) => ({ ...notationSchema.parse(column), span: spanOfModel(column) }),
  factorFor(column, source) {
    if (source.unit === column.unit || (!column.unit && source.unit !== '%')) return 1;
    const factor = conversion(source, number.facts(column));
    if (!Number.isNaN(factor)) return factor;
    throw new InputError(
      `Column ${quote(column.name)} had ${numberForm(column)} in training, but has ${numberForm(source)} in this data. Write it as it was in training.`,
    );
  },
  field(column) {
    const { name, type, fill, unit } = column;
    const typical = isIdentity(column) ? rounded(fill) : number.decode(column, [scaled(column, fill)], false);
    return { name, type, typical, ...(unit && unit !== DAYS && { unit }) };
  },
  ...quantityEncoding({
    name: 'number',
    input: 'number',
    text: (value, { unit }) => (unit === DAYS ? formatDuration(value) : String(value)),
    aspects: () => [],
    parse: (cell, column) =>
      typeof cell === 'string' ? parseTyped(cell, column) : cell instanceof Date ? NaN : Number(cell),
    example: ({ unit }) => `a number${unit ? ` of ${unit}` : ''} like 1234.5`,
    holdsTimes: ({ unit }) => unit === DAYS,
    decode(column, feature, isRow, isLimit) {
      if (isLimit) return String(Number(unscaled(column, feature).toPrecision(12)));
      const isMean = column.factor !== 1 && feature === scaled(column, column.fill);
      return String(original(column, feature, isMean || !isRow));
    },
  }),
};
