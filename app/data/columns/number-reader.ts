// Reads a column of numbers, in the unit of its training column if it has one.
import { message } from '../../core/message.ts';
import type { Decimal, Notation } from '../conventions.ts';
import { areDurations, DAYS, parseDuration } from '../table/dates.ts';
import { markedNumber } from '../table/missing.ts';
import {
  commonUnit,
  detectDecimal,
  groupsByPoints,
  provenDecimal,
  readWritten,
  usesMagnitudes,
  type WrittenNumber,
} from '../table/numbers.ts';
import { nearer, spanOf } from '../table/span.ts';
import type { ColumnHead } from '../table/typing.ts';
import { conversion, converted, isMagnitude, isSign, splitUnit } from '../table/units.ts';
import { parseDecimal } from '../text/decimal.ts';
import { truthOf } from '../truth.ts';
import { Occurrences, quote } from '../wording.ts';
import type { CellReader, TableClues } from './column-type.ts';
import { choose, conversionNote, otherForm, quantityReader, someValues, trainedAs } from './quantity.ts';

export const numberForm = ({ unit }: Notation) =>
  unit === DAYS ? 'durations such as 26:30:00' : unit ? `numbers in ${quote(unit)}` : 'plain numbers';

/** In a column that had only 0 and 1, they may be spelled as false and true. */
export const flagValue = (text: string, { span, unit }: Notation) =>
  !unit && span?.every((end) => end === 1) ? Number(truthOf(text)) : NaN;

/**
 * Settles the decimal mark by the column's own cells, else by the training data or the other columns. It `isUnusual`
 * if a point was guessed where a comma is usual, or where points seem to group. Even 4.857 is then in doubt.
 */
function decimalOf({ cells }: ColumnHead, table: TableClues, written: WrittenNumber[], trained?: Notation) {
  const { format, options, found } = table;
  const isText = format === 'csv';
  const own = detectDecimal(cells) ?? (isText && trained ? likeTraining(written, trained, table) : undefined);
  const isGrouped = groupsByPoints(cells) && format !== 'arff';
  // Between commas, and outside CSV, decimal commas are so rare that one such column says nothing about the next.
  if (!isText || options.separator === ',') {
    const point = found.decimal === '.' && !isGrouped ? '.' : undefined;
    return { ...choose(options.decimal, own ?? point, isGrouped ? ',' : '.'), isUnusual: false };
  }
  const usual = trained?.decimal ?? (options.separator === ';' ? ',' : '.');
  // A 2.0 in another column may be a version number, so it outweighs neither the usual mark nor points that group thousands.
  const guess = isGrouped ? ',' : (found.decimal ?? usual);
  const isDoubted = guess === '.' && usual === ',';
  const isSettled = guess === found.decimal && guess === usual;
  const choice = choose(options.decimal, own ?? (isSettled ? guess : undefined), guess);
  return { ...choice, isUnusual: choice.basis === 'guessed' && isDoubted };
}

/** For cells such as 1,125: the training column's mark while nothing speaks against it, else the one that gives its values. */
function likeTraining(written: WrittenNumber[], { decimal, span }: Notation, { found }: TableClues) {
  const unclear = written.filter((number) => !provenDecimal(number) && number['.'] !== number[',']);
  if (unclear.length === 0) return undefined;
  const other = decimal === '.' ? ',' : '.';
  const hasOwnMark =
    decimal && unclear.every((number) => Math.abs(number[decimal]) < Math.abs(number[other]));
  if (hasOwnMark && found.decimal !== other) return decimal;
  const byValues = nearer<Decimal>(['.', ','], (mark) => spanOf(unclear.map((number) => number[mark])), span);
  return byValues ?? (found.decimal === other ? undefined : decimal);
}

/** The unit in which a column is stored, and the factor for a cell with another: undefined if that is no number of it. */
function unitsOf(head: ColumnHead, written: WrittenNumber[], decimal: Decimal, trained?: Notation) {
  const common = commonUnit(head.cells);
  const unit = trained ? trained.unit : areDurations(head.cells) ? DAYS : common;
  const takesMagnitudes = trained !== undefined || usesMagnitudes(head.cells);
  const writtenIn = (own: string): Notation => ({
    unit: own,
    span: spanOf(written.flatMap((number) => (number.unit === own ? number[decimal] : []))),
  });

  function factorOf(own: string): number | undefined {
    if (own === (unit ?? '')) return 1;
    const isAmount = isSign(own) || own === 'k' || (isMagnitude(own) && takesMagnitudes);
    if (trained) {
      if (!unit && own === common && own !== '%') return 1;
      return unit || isAmount ? conversion(writtenIn(own), trained) : undefined;
    }
    // Where the column mixes 40% with 0.35, it is stored as most of its cells are written.
    const factor = own === '%' || own === '' ? conversion(writtenIn(own), writtenIn(unit ?? '')) : NaN;
    return isAmount ? factor || splitUnit(own).size : undefined;
  }
  const factors = new Map<string, number | undefined>();
  return {
    unit,
    factorOf: (own: string) => (factors.has(own) ? factors : factors.set(own, factorOf(own))).get(own),
  };
}

export function numberReader(head: ColumnHead, table: TableClues): CellReader {
  const trained = trainedAs('number', head);
  const written = someValues(head).flatMap((text) => readWritten(text) ?? []);
  const { value: decimal, basis, isUnusual } = decimalOf(head, table, written, trained);
  const { unit, factorOf } = unitsOf(head, written, decimal, trained);
  const markedNumbers = head.markers?.map(markedNumber) ?? [];
  const [mayGroup, bareIsPlain] = [decimal === ',' || isUnusual, factorOf('') === 1];
  const [doubtful, otherMark, otherSign] = [new Occurrences(), new Occurrences(), new Occurrences()];
  const changed = conversionNote(head, String);
  let [sign, hasBareNumbers] = ['', false];

  function valueOf(text: string, number = readWritten(text)): number {
    if (!number) return unit === DAYS ? parseDuration(text) : flagValue(text, trained ?? {});
    const mark = basis === 'given' ? decimal : (provenDecimal(number) ?? decimal);
    return converted(number[mark], factorOf(number.unit) ?? NaN);
  }

  function parse(text: string, line: number): number {
    const number = readWritten(text);
    const value = valueOf(text, number);
    if (!number) return unit === DAYS ? value : changed.add(line, text, value);
    const factor = factorOf(number.unit);
    if (factor === undefined) return NaN;
    if (Number.isNaN(factor)) throw otherForm(head, numberForm({ unit }), text, line);

    const { base, size } = splitUnit(number.unit);
    if (factor !== size && factor !== 1) changed.add(line, text, value);
    else {
      sign ||= base;
      hasBareNumbers ||= base === '';
      if (base && Number.isNaN(conversion({ unit: base }, { unit: sign }))) otherSign.add(line, text);
    }
    const proven = provenDecimal(number);
    if (basis === 'guessed' && !proven && number['.'] !== number[',']) doubtful.add(line, text);
    if (basis !== 'given' && proven && proven !== decimal && (basis === 'found' || doubtful.count > 0))
      otherMark.add(line, text);
    return value;
  }

  const careful = quantityReader(head, {
    noun: 'number',
    form: trained && numberForm(trained),
    valueOf,
    parse,
  });
  const column = `Column ${quote(head.name)}`;
  return {
    read(cell, line) {
      const plain = bareIsPlain ? parseDecimal(cell.trim()) : NaN;
      if (Number.isNaN(plain) || markedNumbers.includes(plain) || (mayGroup && cell.includes('.')))
        return careful.read(cell, line);
      if (plain !== 0) hasBareNumbers = true;
      return plain;
    },
    facts() {
      // A column of mixed currencies has none to hold a later file to.
      const shown =
        otherSign.count > 0 && !trained ? undefined : (unit ?? (trained || sign === '%' ? '' : sign));
      const hasMark = basis !== 'guessed' || doubtful.count > 0;
      return { ...(hasMark && { decimal }), ...(shown && { unit: shown }), ...careful.facts };
    },
    warnings: () => [
      ...careful.warnings(),
      ...changed.warnings(),
      ...doubtful.report(
        ({ example, where }) =>
          message`${column} has numbers such as ${example} (${where}) that can be read in two ways. They were read with a decimal ${decimal === '.' ? 'point' : 'comma'}; ${{ setting: 'decimal' }} changes that.`,
      ),
      ...otherMark.report(
        ({ example, where }) =>
          `${column} mixes decimal points and decimal commas, as in ${example} (${where}).`,
      ),
      ...(hasBareNumbers && sign && !splitUnit(sign).isMoney
        ? [`${column} has numbers both with and without ${quote(sign)}. Nothing was converted.`]
        : []),
      ...otherSign.report(
        ({ example, where }) =>
          `${column} mixes ${quote(sign)} with other units, as in ${example} (${where}). Nothing was converted.`,
      ),
    ],
  };
}
