import type { DataDescription } from '../dataset.ts';
import { classKey, sortNames } from '../names.ts';
import type { Encoding } from './schema.ts';

/** Finds a label among a model's classes, or gives -1. `loosely` says that a final full stop had to be overlooked. */
export function classFinder(classes: string[]): (name: string) => { position: number; loosely: boolean } {
  const withoutStop = (name: string) => classKey(name.replace(/\.$/, ''));
  const exact = new Map(classes.map((name, position) => [classKey(name), position]));
  const loose = new Map(classes.map((name, position) => [withoutStop(name), position]));
  return (name) => {
    const position = exact.get(classKey(name)) ?? loose.get(withoutStop(name)) ?? -1;
    return { position, loosely: position >= 0 && !exact.has(classKey(name)) };
  };
}

/** The encoding with the data's unknown classes after its own, whose positions stay as they are. */
export function withNewClasses(encoding: Encoding, description: DataDescription): Encoding {
  const find = classFinder(encoding.classes);
  const unknown = description.classes.map(({ name }) => name).filter((name) => find(name).position < 0);
  return unknown.length === 0
    ? encoding
    : { ...encoding, classes: [...encoding.classes, ...sortNames(unknown)] };
}
