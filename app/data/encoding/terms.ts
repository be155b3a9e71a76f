// The terms of a text column: counting them, and from a text to its features by tf-idf, sublinear and at unit length.
import { quantile } from '../../core/statistics.ts';
import type { Value } from '../columns/cell.ts';
import { isWord, termsOf } from './words.ts';

/**
 * A column's first term, which is all that a missing text has, or one without a known word. Without it they would lie
 * at the origin, nearer to every text than any two texts are, and a kernel would give them an arbitrary answer.
 */
export const NO_WORD = '(no known word)';

const indexes = new WeakMap<readonly string[], Map<string, number>>();

/** Each term's position in the list. */
export function termIndex(terms: readonly string[]): Map<string, number> {
  const index = indexes.get(terms) ?? new Map(terms.map((term, position) => [term, position]));
  indexes.set(terms, index);
  return index;
}

/** The longer list takes over the index, so that a word at a time can join a long one. */
export function extendedTerms(terms: readonly string[], added: string[]): string[] {
  const [index, longer] = [termIndex(terms), terms.concat(added)];
  added.forEach((term, at) => index.set(term, terms.length + at));
  indexes.delete(terms);
  indexes.set(longer, index);
  return longer;
}

/** The text's known terms by ascending position, each with its feature. */
export function termFeatures(
  { terms, weights }: { terms: readonly string[]; weights: readonly number[] },
  text: Value,
): [position: number, value: number][] {
  const index = termIndex(terms);
  const features: [number, number][] = [];
  let squares = 0;
  for (const [term, count] of typeof text === 'string' ? termsOf(text) : []) {
    const position = index.get(term);
    if (position === undefined) continue;
    const value = (1 + Math.log(count)) * weights[position];
    features.push([position, value]);
    squares += value ** 2;
  }
  if (features.length === 0) return [[0, 1]];
  for (const feature of features) feature[1] /= Math.sqrt(squares);
  return features.sort(([a], [b]) => a - b);
}

/** V8 copies a substring of up to this length. */
const LONGEST_COPIED = 12;

/** How many cells of a text column have each term, in bounded memory. */
export class TermCounts {
  /** The cells that were counted, and the different words of each, added up. */
  texts = 0;
  words = 0;
  private readonly counts = new Map<string, number>();
  private readonly room: number;

  constructor(room: number) {
    this.room = room;
  }

  add(text: string): void {
    const { counts } = this;
    this.texts++;
    for (const term of termsOf(text).keys()) {
      const count = counts.get(term) ?? 0;
      if (isWord(term)) this.words++;
      // A long word is a slice, which would keep alive the whole text that it was cut from.
      const isSlice = count === 0 && term.length > LONGEST_COPIED && isWord(term);
      counts.set(isSlice ? structuredClone(term) : term, count + 1);
    }
    if (counts.size <= this.room) return;
    // The rarer half is forgotten. Such a term can come back, and then counts from there.
    const median = quantile([...counts.values()], 0.5);
    for (const [term, count] of counts) if (count <= median) counts.delete(term);
  }

  /** The commonest first. The order tells nothing of where in the rows they stood. */
  ranked(isWanted: (term: string, count: number) => boolean): [term: string, count: number][] {
    return [...this.counts]
      .filter(([term, count]) => isWanted(term, count))
      .sort(([a, one], [b, other]) => other - one || (a < b ? -1 : 1));
  }
}
