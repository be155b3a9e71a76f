import { InputError } from './errors.ts';

const GROUPED = /^[1-9]\d{0,2}(,\d{3})+$/;

/** Whole numbers as people type them, where a comma may part two of them or group thousands: "100, 1,500". */
export function parseCounts(text: string, field: string): number[] {
  const words = text.split(/\s*[,;]\s+|\s*;|\s+,?/).filter(Boolean);
  const counts: number[] = [];
  for (const word of words) {
    const parts = word.split(',').filter(Boolean);
    const looksGrouped = /(^|,)\d,\d{3}(,|$)|,0\d/.test(word);
    const fallsBack = Number(parts[0]) < (counts.at(-1) ?? 0);
    if (GROUPED.test(word) && (/,0/.test(word) || (words.length > 1 && (looksGrouped || fallsBack)))) {
      counts.push(Number(parts.join('')));
    } else if (looksGrouped) {
      throw new InputError(
        `"${word}" can be read in two ways. Leave out the commas inside a number, and put a space between numbers.`,
        field,
      );
    } else {
      counts.push(...parts.map(Number));
    }
  }
  return counts;
}
