import { InputError } from '../core/errors.ts';

const BALANCED = 'balanced';
/** A name runs up to the = before its number, so it may itself hold = or a comma, as "<=50K" does. */
const ENTRY = /(.+?)=\s*([\d.e+-]+)\s*(?:,|$)/giy;
const CLASSES_SHOWN = 12;

const fold = (name: string) => name.trim().toLowerCase();

/** The weights by name, or null if the text is not of the form name=2,other=1. */
function parse(text: string): [string, number][] | null {
  const matches = [...text.matchAll(ENTRY)];
  if (matches.map(([whole]) => whole).join('') !== text) return null;
  const entries = matches.map(([, name, weight]): [string, number] => [name.trim(), Number(weight)]);
  return entries.every(([, weight]) => weight > 0 && weight < Infinity) ? entries : null;
}

export function isClassWeights(text: string): boolean {
  return fold(text) === BALANCED || parse(text.trim()) !== null;
}

/** As in a data file, case does not count, and +1 and 1.0 are 1. */
function findClass(name: string, classes: readonly string[]): number {
  if (classes.includes(name)) return classes.indexOf(name);
  const index = classes.findIndex((known) => fold(known) === fold(name) || Number(known) === Number(name));
  if (index >= 0) return index;
  const shown = classes.slice(0, CLASSES_SHOWN).join(', ') + (classes.length > CLASSES_SHOWN ? ', …' : '');
  throw new InputError(
    `The class weights name "${name}", which is not a class. The classes are ${shown}.`,
    'classWeights',
  );
}

/** The factor on C for each class, given how many examples each has. The text has passed `isClassWeights`. */
export function weighClasses(text: string, classes: readonly string[], counts: readonly number[]): number[] {
  if (fold(text) === BALANCED) {
    const meanCount = counts.reduce((total, count) => total + count, 0) / counts.filter(Boolean).length;
    return counts.map((count) => (count ? meanCount / count : 1));
  }
  const weights = classes.map(() => 1);
  const named = new Set<number>();
  for (const [name, weight] of parse(text.trim()) ?? []) {
    const index = findClass(name, classes);
    if (named.has(index)) {
      throw new InputError(
        `The class weights name "${classes[index]}" twice. Give it one weight.`,
        'classWeights',
      );
    }
    named.add(index);
    weights[index] = weight;
  }
  return weights;
}
