import { utc } from '@date-fns/utc';
import { parse } from 'date-fns/parse';
import { DAY_MILLISECONDS } from '../table/dates.ts';

/** Supplies what a pattern leaves out, and makes two digits stand for the years 1969 to 2068. */
const REFERENCE = Date.UTC(2019, 0, 1);
const OPTIONS = { in: utc, useAdditionalDayOfYearTokens: true, useAdditionalWeekYearTokens: true };

/** Reads dates in a pattern of Java's SimpleDateFormat as days since 1970, or as NaN if they do not follow it. */
export function dateParser(javaPattern: string): (text: string) => number {
  const letters = javaPattern.replace(/'[^']*'/g, '');
  // Patterns written by hand often have minutes (mm) for months, or the 12-hour clock (hh) for the other.
  if (letters.includes('d') && letters.includes('y') && !letters.includes('M')) return () => NaN;
  const pattern = javaPattern.replace(/'[^']*'|Z+|h/g, (token) => {
    if (token === 'h') return letters.includes('a') ? 'h' : 'H';
    return token.startsWith('Z') ? 'XX' : token;
  });
  const reference = letters.includes('y') ? REFERENCE : 0;
  return (text) => {
    try {
      return parse(text, pattern, reference, OPTIONS).getTime() / DAY_MILLISECONDS;
    } catch {
      return NaN;
    }
  };
}
