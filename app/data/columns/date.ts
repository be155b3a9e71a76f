import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import { type Notation, notationSchema } from '../conventions.ts';
import { binned } from '../counting.ts';
import { TIME_OF_DAY, TIME_OF_YEAR, WEEKDAYS } from '../encoding/steps.ts';
import { scaled, unscaled } from '../encoding/transform.ts';
import {
  areDurations,
  DAY_MILLISECONDS,
  detectDateOrder,
  EXCEL_EPOCH,
  formatDate,
  formatDuration,
  isDate,
  lastYearOf,
  numberedDate,
  parseDate,
  parseDuration,
  withOffset,
} from '../table/dates.ts';
import type { ColumnHead } from '../table/typing.ts';
import { Occurrences, quote } from '../wording.ts';
import type { CellReader, ColumnType, TableClues } from './column-type.ts';
import {
  choose,
  conversionNote,
  type QuantityColumn,
  quantityEncoding,
  quantityReader,
  trainedAs,
} from './quantity.ts';

/** Excel's serial numbers are a day out before March 1900. */
const FIRST_TRUE_SERIAL = 61;
const ZONE = /:\d\d(?:[.,]\d+)? ?(?:[ap]m )?[+-]\d/i;
/** A number is taken for a date only if that lies within this many days, about 25 years, of the training dates. */
const NEAR = 9000;

const holdsTimes = ({ span }: Notation) => span !== undefined && span[0] >= 0 && span[1] <= 1;

const textOf = (days: number, column: Notation) =>
  holdsTimes(column) || (!column.span && days > 0 && days < 1) ? formatDuration(days) : formatDate(days);

/** A cell that was saved as a number, where the training column had dates. A spreadsheet's time is a share of a day. */
function fromNumber(text: string, trained: Notation): number {
  if (holdsTimes(trained)) return /^0([.,]\d+)?$/.test(text) ? Number(text.replace(',', '.')) : NaN;
  const [first, last] = trained.span ?? [0, 2 * NEAR];
  // A year alone would pass for a day in 1905.
  const days = /^(19|20)\d\d$/.test(text) ? NaN : numberedDate(text);
  return days > first - NEAR && days < last + NEAR ? days : NaN;
}

function reader(head: ColumnHead, { options, found }: TableClues): CellReader {
  const { name, cells, declared } = head;
  const trained = trainedAs('date', head);
  const lastYear = lastYearOf(cells, trained?.span);
  const isDotted = cells.some((text) => /^\d\d?\.\d\d?\./.test(text));
  const known = detectDateOrder(cells) ?? (isDotted ? 'dmy' : found.dateOrder) ?? trained?.dateOrder;
  const isEuropean = options.separator === ';' || found.decimal === ',';
  let { value: order, basis } = choose(options.dateOrder, known, isEuropean ? 'dmy' : 'mdy');
  const first = () => (order === 'dmy' ? 'day' : 'month');
  const doubtful = new Occurrences();

  const changed = conversionNote(head, (days) => textOf(days, trained ?? {}));
  const byPattern = (text: string) => declared?.parseDate?.(text) ?? NaN;
  const byNumber = (text: string) => (trained ? fromNumber(text, trained) : NaN);
  const valueOf = (text: string) =>
    [byPattern(text), parseDate(text, order, lastYear), byNumber(text)].find((days) => !Number.isNaN(days)) ??
    NaN;

  function parse(text: string, line: number): number {
    const patterned = byPattern(text);
    if (!Number.isNaN(patterned)) return patterned;
    const days = parseDate(text, order, lastYear);
    if (basis !== 'guessed' && !Number.isNaN(days)) return days;
    const other = order === 'dmy' ? 'mdy' : 'dmy';
    const swapped = parseDate(text, other, lastYear);
    if (Object.is(days, swapped)) return Number.isNaN(days) ? changed.add(line, text, byNumber(text)) : days;
    if (Number.isNaN(days) && (basis !== 'guessed' || doubtful.count > 0)) {
      throw new InputError(
        message`line ${line}, column ${quote(name)}: ${quote(text)} is no date with the ${first()} first, which is how the column is being read. Mend the date, or use ${{ setting: 'dateOrder', value: other }}.`,
        'dateOrder',
      );
    }
    const proven = detectDateOrder([text]);
    if (proven) [order, basis] = [proven, 'found'];
    else doubtful.add(line, text);
    return Number.isNaN(days) ? swapped : days;
  }

  const form =
    trained &&
    (holdsTimes(trained)
      ? 'times of day'
      : `dates such as ${formatDate(Math.floor(trained.span?.[1] ?? 0))}`);
  const { read, warnings, facts } = quantityReader(head, { noun: 'date', form, valueOf, parse });

  return {
    read,
    facts: () => ({ ...((basis !== 'guessed' || doubtful.count > 0) && { dateOrder: order }), ...facts }),
    warnings() {
      const guessed = doubtful.report(
        ({ example, where }) =>
          message`Column ${quote(name)} has dates such as ${example} (${where}) that can be read in two ways. They were read with the ${first()} first; ${{ setting: 'dateOrder' }} changes that.`,
      );
      return [...warnings(), ...changed.warnings(), ...(basis === 'guessed' ? guessed : [])];
    },
  };
}

function parseTyped(text: string, { dateOrder, span }: Notation): number {
  if (!dateOrder && Math.abs(parseDate(text, 'dmy') - parseDate(text, 'mdy')) > 0) return NaN;
  return parseDate(text, dateOrder ?? detectDateOrder([text]) ?? 'dmy', lastYearOf([], span));
}

/** A value is in days since 1970. */
export const date: ColumnType<QuantityColumn<'date'>> = {
  recognise(_, { present, quantity }) {
    if (quantity?.type !== 'date') return undefined;
    const exceedsDay = present.map(parseDuration).some((days) => days > 1 || days < 0);
    return { type: exceedsDay && areDurations(present) ? 'number' : 'date' };
  },
  fits: isDate,
  reader,
  cell: (days) => new Date(Math.round(days * DAY_MILLISECONDS)),
  histogram: (values, column) =>
    binned(values, (days, width) => {
      const step = width >= 1 ? 1 : width > 1 / 1440 ? 1 / 1440 : 1 / DAY_MILLISECONDS;
      return textOf(step * Math.round(days / step), column);
    }),
  sheetCell(text, { dateOrder = 'dmy', span }) {
    const days = parseDate(text.trim(), dateOrder, lastYearOf([], span));
    if (Number.isNaN(days)) return undefined;
    if (days + EXCEL_EPOCH < FIRST_TRUE_SERIAL || ZONE.test(withOffset(text).replace('+00:00', '')))
      return text;
    if (/^\s*\d+:/.test(text)) return { serial: days, style: 'time' };
    return { serial: days + EXCEL_EPOCH, style: Number.isInteger(days) ? 'date' : 'date and time' };
  },
  facts: (column) => notationSchema.parse(column),
  field(column) {
    const { name, type, fill } = column;
    return { name, type, typical: date.decode(column, [scaled(column, fill)], false) };
  },
  ...quantityEncoding({
    name: 'date',
    input: 'days',
    text: textOf,
    aspects: ({ moments: { low, high }, hasFractions }) => [
      ...(Math.floor(high) > Math.floor(low) ? [...WEEKDAYS, ...TIME_OF_YEAR] : []),
      ...(hasFractions ? TIME_OF_DAY : []),
    ],
    parse: (cell, column) =>
      typeof cell === 'string'
        ? parseTyped(cell, column)
        : cell instanceof Date
          ? +cell / DAY_MILLISECONDS
          : NaN,
    example: () => 'a date like 2024-03-31',
    holdsTimes: ({ fill }) => fill >= 0 && fill <= 1,
    // A moment that was never in a cell is shown to the day.
    decode: (column, feature, isRow) => formatDate((isRow ? Number : Math.round)(unscaled(column, feature))),
  }),
};
