import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import { topClass } from '../../core/prediction.ts';
import type { Conventions } from '../conventions.ts';
import { commonestFirst, countWhere, evenSample, tally } from '../counting.ts';
import { indicesSchema } from '../encoding/steps.ts';
import { MAX_CATEGORIES } from '../limits.ts';
import { categoryKey, nameFinder, sortNames, tidy } from '../names.ts';
import { namingOf } from '../table/naming.ts';
import { isNumber } from '../table/numbers.ts';
import { type ColumnFacts, type ColumnHead, FEW_VALUES, textType } from '../table/typing.ts';
import { truthFinder, truthOf } from '../truth.ts';
import { Vocabulary } from '../vocabulary.ts';
import { counted, EXACT_NAMES, quote, quoteSome, typeSetting } from '../wording.ts';
import type { CellReader, ColumnType, TableClues, TrainingValues } from './column-type.ts';
import { otherForm } from './quantity.ts';

const schema = z.object({
  name: z.string(),
  type: z.literal('category'),
  categories: z.array(z.string()),
  commonest: z.string(),
  indices: indicesSchema,
});

/** A category's position by its name, in any spelling, or -1. */
function categoryFinder(categories: string[], conventions?: Conventions) {
  const [find, findTruth] = [
    nameFinder(categories, categoryKey, conventions?.exactNames),
    truthFinder(categories),
  ];
  return (name: string) => (find(name) < 0 && !conventions?.exactNames ? findTruth(name) : find(name));
}

/** Whether a later file names the categories in another way, such as by codes or initials, rather than bringing new ones. */
function isRecoded(values: string[], trained: string[], find: (name: string) => number): boolean {
  const unknown = values.filter((name) => find(name) < 0);
  if (unknown.length === 0) return false;
  const isTruth = (name: string) => truthOf(name) !== undefined;
  const known = new Set(trained.map(categoryKey));
  if (values.some((name) => known.has(categoryKey(name)))) return false;
  // In a column of 1 and 2, or of F and M, the 1 and the F are not true and false.
  if (unknown.length < values.length) return unknown.some((name) => name.length === 1);
  if (trained.length < 2) return false;
  const [own, others] = [values, trained].map((names) => countWhere(names, isNumber) / names.length);
  const shortens = (a: string, b: string) => a.length <= 3 && b.toLowerCase().startsWith(a.toLowerCase());
  const areShortened = values.every((a) =>
    trained.some((b) => !isNumber(a) && (shortens(a, b) || shortens(b, a))),
  );
  return Math.abs(own - others) === 1 || (values.length > 1 && (areShortened || trained.every(isTruth)));
}

function reader(head: ColumnHead, table: TableClues): CellReader {
  const { name, cells, declared, trained, choice } = head;
  const sources = { cells, declared: declared?.values, trained: trained?.categories };
  const { keyOf, isMissing } = namingOf(sources, categoryKey, table.conventions);
  const categories = new Vocabulary(keyOf);
  const known = trained?.categories ?? [];
  const find = categoryFinder(known, table.conventions);
  const values = known.length > 0 ? evenSample([...new Set(cells)]).filter((cell) => !isMissing(cell)) : [];
  const isForeign = isRecoded(values, known, find);
  const respelled: string[] = [];

  function add(cell: string, line: number): number {
    const text = tidy(cell);
    if (isForeign) throw otherForm(head, quoteSome(known, 4), text, line);
    const own = known[find(text)];
    const isRespelled = own !== undefined && keyOf(own) !== keyOf(text);
    if (isRespelled) respelled.push(`${quote(text)} was read as ${quote(own)}`);
    const position = categories.add(cell, line, isRespelled ? own : cell);
    if (position < MAX_CATEGORIES) return position;
    throw new InputError(
      message`column ${quote(name)} passes the limit of ${counted(MAX_CATEGORIES, 'category', 'categories')} on line ${line}. Leave it out with ${typeSetting(name, 'ignored')}.`,
      'types',
    );
  }
  return {
    read: (cell, line) => categories.recount(cell) ?? (isMissing(cell) ? NaN : add(cell, line)),
    facts: () => ({ categories: categories.values().map((value) => value.name) }),
    warnings() {
      const merged = categories.mergedExample();
      // Nothing but words in the head of the file may have made it a category column.
      const isGuessed = !choice?.reason && !choice?.remark && categories.size > FEW_VALUES;
      const some = isGuessed ? evenSample(categories.values()) : [];
      return [
        respelled.length > 0 &&
          `In column ${quote(name)}, ${respelled.slice(0, 4).join(' and ')} to match the training data.`,
        merged &&
          message`In column ${quote(name)}, values such as ${merged} were read as one category; ${EXACT_NAMES} keeps them apart.`,
        countWhere(some, (value) => isNumber(value.name)) > 0.9 * some.length &&
          message`Column ${quote(name)} starts with text, and its later numbers are read as categories. To change that, use ${typeSetting(name, 'number')}.`,
      ].flatMap((warning) => (warning ? [warning] : []));
    },
  };
}

const text = (position: number, { categories }: ColumnFacts) => categories?.[position] ?? '';
const present = ({ categories = [], counts }: TrainingValues) => categories.filter((_, at) => counts[at] > 0);

/** A value is a position in the column's `categories`. Each has a feature, and a missing or unseen one has none. */
export const category: ColumnType<z.infer<typeof schema>> = {
  name: 'category',
  schema,
  isNominal: true,
  recognise: textType,
  fits: () => true,
  reader,
  text,
  cell: text,
  histogram: (values, column) =>
    commonestFirst(
      Array.from(tally(values), ([position, count]) => ({ name: text(position, column), count })),
    ),

  fit: (name, values) => ({
    name,
    type: 'category',
    categories: sortNames(present(values)),
    commonest: text(topClass(values.counts), values),
  }),
  grow(column, values, { conventions }) {
    const parse = category.parser(column, conventions);
    const unseen = present(values).filter((name) => Number.isNaN(parse(name)));
    return { ...column, categories: [...column.categories, ...sortNames(unseen)] };
  },
  growthNotes(earlier, { name, categories }) {
    const added = categories.slice(earlier.categories.length);
    const count = counted(added.length, 'category', 'categories');
    return added.length > 0 ? [`Added ${count} to column ${quote(name)}: ${quoteSome(added, 3)}.`] : [];
  },
  facts: ({ categories }) => ({ categories }),
  parser({ categories }, conventions) {
    const exact = new Map(categories.map((name, position) => [name, position]));
    const find = categoryFinder(categories, conventions);
    return (cell) => {
      const position = exact.get(String(cell)) ?? find(tidy(String(cell)));
      return position < 0 ? NaN : position;
    };
  },
  decode(column, features) {
    // A learner that merges examples leaves a blend of categories, which shows as the strongest.
    const strongest = topClass(features);
    return features[strongest] > 0 ? text(strongest, column) : '';
  },
  field: ({ name, type, categories, commonest }) => ({
    name,
    type,
    categories: sortNames(categories),
    typical: commonest,
  }),
  lower: ({ categories }) => ({ input: 'text', steps: [{ op: 'oneHot', categories }] }),
};
