import type { Conventions } from '../conventions.ts';
import { nameFinder, tidy, type Key } from '../names.ts';
import { isMissingName } from './missing.ts';

interface NameSources {
  /** The column's first cells. */
  cells: string[];
  /** The values that the file declares, and those of the training data. Neither are merged or taken for missing. */
  declared?: string[];
  trained?: string[];
}

/** How a column of classes or categories tells its values apart, and from missing ones. */
export function namingOf(
  { cells, declared, trained }: NameSources,
  looseKey: Key,
  { exactNames, missing }: Conventions,
): { keyOf: Key; isMissing(cell: string): boolean } {
  const known = new Set([...(declared ?? []).map(tidy), ...(trained ?? [])].filter(Boolean));
  const find = nameFinder([...known], looseKey, exactNames);
  const naIsValue = !declared && holdsCodes(trained ?? cells);
  return {
    keyOf(name) {
      const position = find(name);
      if (position >= 0) return `\0${position}`;
      return exactNames ? name : looseKey(name);
    },
    isMissing(cell) {
      const text = tidy(cell);
      if (cell.trim() === '?' && (declared || !missing)) return true;
      if (missing) return isMissingName(text, missing);
      return !known.has(text) && !(naIsValue && /^na$/i.test(text)) && isMissingName(text);
    },
  };
}

/** Whether NA among these values is a code like the rest: Namibia or North America. */
function holdsCodes(values: string[]): boolean {
  const others = [...new Set(values)].filter((text) => !isMissingName(text));
  const isCode = (text: string) => /^[A-Z]{2,5}$/.test(text) && !/^(YES|OK|TRUE|FALSE|ON|OFF)$/.test(text);
  return others.every(isCode) && others.some((text) => text.length === 2);
}
