// Free text. A cell is stored as it is written, and each of the model's terms is a feature.
import { z } from 'zod';
import type { Random } from '../../core/random.ts';
import { mean, sum } from '../../core/statistics.ts';
import { commonestFirst, countWhere, evenSample, tally } from '../counting.ts';
import { indicesSchema } from '../encoding/steps.ts';
import { extendedTerms, NO_WORD, TermCounts, termIndex } from '../encoding/terms.ts';
import { lowerBound } from '../encoding/transform.ts';
import { isWord, shownWord, withSpaces, wordsOf } from '../encoding/words.ts';
import { tidy } from '../names.ts';
import { isMissingName } from '../table/missing.ts';
import { FEW_VALUES } from '../table/typing.ts';
import { counted, Occurrences, quote, quoteSome } from '../wording.ts';
import { wrongCell } from './cell.ts';
import type { ColumnType } from './column-type.ts';

/** The rest of a longer cell is not read. */
export const MAX_TEXT_LENGTH = 32_000;
/** A lot offers its commonest terms, and a column takes those that are new until it is full. */
export const MAX_TERMS = { lot: 30_000, column: 120_000 };
/** In fewer cells than this, a word or a stem counts although only one has it. */
const FEW_TEXTS = 200;
/** Cells are prose with more words than this on average. Names and addresses have capitals, or else they recur. */
const MOST_NAME_WORDS = { small: 2.5, caseless: 3.5, likeNames: 6 };
const FEWEST_TEXTS = 5;
const SHOWN_WORDS = 40;
const PLAIN_WORD = /^[\p{P}\p{S}]*\p{L}[\p{L}\p{M}\p{Cf}\p{P}]*\p{S}*$/u;

const schema = z
  .object({
    name: z.string(),
    type: z.literal('text'),
    terms: z.array(z.string()).min(1),
    /** Each term's inverse document frequency, as it was when the term joined. */
    weights: z.array(z.number().positive()),
    /** The training cells, and the share of their words that the other cells would not have made known. */
    texts: z.number().min(0),
    unknownShare: z.number().min(0).max(1),
    indices: indicesSchema,
  })
  .refine(({ terms, weights }) => terms.length === weights.length, 'Each term needs a weight');
export type TextColumn = z.infer<typeof schema>;

export const isText = <C extends { type?: string }>(column: C): column is C & { type: 'text' } =>
  column.type === 'text';

/** The share of a text's different words that the column lacks. */
export function unknownShareOf({ terms }: TextColumn, cell: string): number {
  const [words, index] = [[...new Set(wordsOf(cell))], termIndex(terms)];
  return countWhere(words, (word) => !index.has(word)) / words.length || 0;
}

/** Made-up texts, in which the words come about as often as they did in training. */
export function textsLike({ terms, weights }: TextColumn, length: number, random: Random): string[] {
  let total = 0;
  const totals = terms.map((term, at) => (total += isWord(term) ? Math.exp(-weights[at]) : 0));
  const word = () => terms[lowerBound(totals, total * random.next())];
  // A weight is 1 − ln(the share of the texts with the word), so this is a text's usual number of words.
  return Array.from({ length }, () => Array.from({ length: Math.ceil(Math.E * total) }, word).join(' '));
}

/** Links, addresses and codes are no words. */
export function isProse(cells: string[], recur = false): boolean {
  const texts = cells.map((cell) =>
    withSpaces(cell.slice(0, 500).replace(/\S+(:\/\/|@)[!-~]+/g, ''))
      .split(/\s+/)
      .filter((word) => PLAIN_WORD.test(word)),
  );
  const later = texts.flatMap((words) => words.slice(1));
  const start = (letter: RegExp) => countWhere(later, (word) => letter.test(word)) > later.length / 2;
  const kind =
    recur || start(/^\P{L}*\p{Lu}/u) ? 'likeNames' : start(/^\P{L}*\p{Ll}/u) ? 'small' : 'caseless';
  return mean(texts.map(({ length }) => length)) > MOST_NAME_WORDS[kind];
}

export function withTerms(column: TextColumn, counts: TermCounts | undefined): TextColumn {
  if (!counts?.texts) return column;
  const [index, texts] = [termIndex(column.terms), column.texts + counts.texts];
  const least = counts.texts < FEW_TEXTS ? 1 : 2;
  const added = counts
    .ranked((term, count) => count >= (term.includes(' ') ? 2 : least))
    .slice(0, MAX_TERMS.lot)
    .filter(([term]) => !index.has(term))
    .slice(0, MAX_TERMS.column - column.terms.length);
  // Had a cell been left out, a word that only just made it would have been unknown there (Good, 1953).
  const known = [...counts.ranked((term) => index.has(term)), ...added.filter(([, count]) => count > least)];
  const unknownShare = 1 - sum(known.map(([term, count]) => (isWord(term) ? count : 0))) / counts.words || 0;
  const weights = added.map(([, count]) => Number((1 + Math.log((1 + texts) / (1 + count))).toFixed(2)));
  return {
    ...column,
    ...(added.length > 0 && {
      terms: extendedTerms(
        column.terms,
        added.map(([term]) => term),
      ),
      weights: column.weights.concat(weights),
    }),
    texts,
    unknownShare: column.unknownShare + ((unknownShare - column.unknownShare) * counts.texts) / texts,
  };
}

function valueOf(cell: string, markers?: string[]): string | number {
  const own = tidy(cell.slice(0, MAX_TEXT_LENGTH));
  return isMissingName(own, markers) ? NaN : own;
}

export const text: ColumnType<TextColumn, string> = {
  name: 'text',
  schema,
  // Sentences that keep recurring, as the answers to a survey do, are categories.
  recognise(_, { present }) {
    const values = [...new Set(present)];
    const mostCategories = Math.min(present.length / 2, Math.max(FEW_VALUES, present.length / 10));
    const isVaried = values.length >= FEWEST_TEXTS && values.length > mostCategories;
    return isVaried && isProse(evenSample(values), values.length <= present.length / 2)
      ? { type: 'text' }
      : undefined;
  },
  fits: (cell) => isProse([cell], true),
  reader({ name, markers }) {
    const long = new Occurrences();
    return {
      read(cell, line) {
        if (cell.length > MAX_TEXT_LENGTH) long.add(line);
        // A slice would keep alive the whole block of text that it was cut from.
        return structuredClone(valueOf(cell, markers));
      },
      facts: () => ({}),
      warnings: () =>
        long.report(
          ({ count, where }) =>
            `Column ${quote(name)} has ${counted(count, 'cell')} of more than ${counted(MAX_TEXT_LENGTH, 'character')} (${where}). Only that many are read.`,
        ),
    };
  },
  text: (value) => value,
  cell: (value) => value,
  histogram: (values) =>
    commonestFirst(
      Array.from(tally(evenSample(values).flatMap(wordsOf)), ([name, count]) => ({ name, count })),
    ),

  fit(name, values) {
    const empty: TextColumn = {
      name,
      type: 'text',
      terms: [NO_WORD],
      weights: [1],
      texts: 0,
      unknownShare: 0,
    };
    const column = withTerms(empty, values.terms);
    return column.terms.length > 1 ? column : undefined;
  },
  grow: (column, values) => withTerms(column, values.terms),
  growthNotes(earlier, { name, terms }) {
    const words = terms.slice(earlier.terms.length).filter(isWord);
    const hasFilled = terms.length >= MAX_TERMS.column && terms.length > earlier.terms.length;
    return [
      words.length > 0 &&
        `Added ${counted(words.length, 'word')} to column ${quote(name)}: ${quoteSome(words, 3)}.`,
      hasFilled &&
        `Column ${quote(name)} has reached its limit of ${counted(MAX_TERMS.column, 'term')}, and takes in no more words.`,
    ].filter((note) => note !== false);
  },
  facts: () => ({}),
  parser: (column, conventions) => (cell) => {
    if (cell instanceof Date) throw wrongCell(column, cell);
    return valueOf(String(cell), conventions?.missing);
  },
  // Features keep no order of words, so the weightiest come first.
  decode({ terms }, features) {
    const present: number[] = [];
    features.forEach((value, at) => value > 0 && isWord(terms[at]) && present.push(at));
    const words = present.sort((a, b) => features[b] - features[a]).map((at) => shownWord(terms[at]));
    return [...words.slice(0, SHOWN_WORDS), ...(words.length > SHOWN_WORDS ? ['…'] : [])].join(' · ');
  },
  field: ({ name, type }) => ({ name, type, typical: '' }),
  lower: ({ terms, weights }) => ({ input: 'words', steps: [{ op: 'terms', terms, weights }] }),
};
