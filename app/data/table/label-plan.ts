import { message, type Message } from '../../core/message.ts';
import type { Target } from '../../core/target.ts';
import type { LabelSource } from '../classes.ts';
import type { CellReader, TableClues } from '../columns/column-type.ts';
import { number } from '../columns/number.ts';
import { typeOf } from '../columns/registry.ts';
import { tally } from '../counting.ts';
import type { Purpose } from '../dataset.ts';
import { areMeasured, settledTarget, wholeNumberNotes } from '../measurements.ts';
import { classKey, tidy } from '../names.ts';
import { quote, quoteSome, typeSetting } from '../wording.ts';
import { type LabelChoice, rivalDoubt, rivalOf } from './label-column.ts';
import { namingOf } from './naming.ts';
import { anyNumber, commonUnit } from './numbers.ts';
import type { ColumnHead } from './typing.ts';

export interface LabelPlan extends LabelSource {
  /** Reads the label where it is a number. */
  numbers?: CellReader;
  isMissing(cell: string): boolean;
  /** Whether a cell names a class that recurs in the head of the file, or one of the training data. */
  isClass(cell: string): boolean;
  warnings: Message[];
}

/**
 * How the label column is to be read, beside the `others` that are not ignored. The head is `complete` if it is the
 * whole table.
 */
export function planLabel(
  column: ColumnHead,
  others: ColumnHead[],
  { guessed = false, doubt, complete, asked }: LabelChoice & { complete: boolean; asked?: Target },
  purpose: Purpose,
  table: TableClues,
): LabelPlan {
  const [{ like }, { conventions }] = [purpose, table];
  const { name, cells, chosen, declared } = column;
  const trained = like?.classes.map(({ name }) => name);
  const naming = (values?: string[]) => namingOf({ cells, declared: values, trained }, classKey, conventions);
  let { keyOf, isMissing } = naming(declared?.values);
  const warnings: Message[] = [];

  const counts = [...tally(cells)].filter(([text]) => !isMissing(text));
  const spellings = counts.map(([text]) => text);
  // A long file that is sorted by class also starts with one class. There one spelling prevails, and the others are slips.
  const areSlips = !complete && counts.some(([, count]) => count > 0.9 * cells.length);
  if (!trained && !areSlips && spellings.length > 1 && new Set(spellings.map(keyOf)).size === 1) {
    ({ keyOf, isMissing } = naming(spellings));
    warnings.push(`The labels ${quoteSome(spellings)} are kept apart, since they would be the only class.`);
  }
  if (!declared?.values && !conventions.missing && spellings.includes('NA') && !trained)
    warnings.push('The label NA is read as a class, since the other labels are codes like it.');

  const rival = guessed ? rivalOf(column, others) : undefined;
  if (doubt) warnings.unshift(doubt);
  else if (rival !== undefined) warnings.unshift(rivalDoubt(name, 'it is the last column', rival));
  const categories = others.filter(({ choice }) => typeOf(choice)?.isNominal).map(({ name }) => name);
  const hints = rival === undefined ? categories : [rival];
  const hint = hints.length > 0 ? ` (perhaps ${quoteSome(hints, 3)})` : '';
  const { isNominal = false } = typeOf({ type: chosen ?? declared?.type }) ?? {};
  const recurring = counts.filter(([, count]) => count > 1).map(([text]) => text);
  const classes = new Set([...recurring, ...(trained ?? [])].map(keyOf));
  const subject = `the label column ${quote(name)}`;
  const byType = isNominal ? 'classes' : chosen === 'number' ? 'number' : undefined;
  const settled = settledTarget(asked, like) ?? byType;
  const labels = counts.map(([text, count]) => ({ name: text, count }));
  const unit = commonUnit(spellings);
  const numberOf = (text: string) => anyNumber(unit ? text.replace(unit, '').trim() : text);
  const isMeasured = settled ? settled === 'number' : areMeasured(labels, numberOf, complete);
  if (isMeasured && !settled) warnings.push(...wholeNumberNotes(labels, numberOf, subject));
  const trainedNumbers = like?.labelNotation && { type: number.name, ...like.labelNotation };
  return {
    subject,
    numbers: isMeasured ? number.reader({ ...column, trained: trainedNumbers }, table) : undefined,
    advice: message`Name the column of classes with ${{ setting: 'label' }}${hint}`,
    insist: typeSetting(name, 'category'),
    trusted: purpose.labels === 'optional' || settled !== undefined,
    guessed,
    numberOf: anyNumber,
    keyOf,
    isMissing,
    isClass: (cell) => classes.has(keyOf(tidy(cell))),
    warnings,
  };
}
