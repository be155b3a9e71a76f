import { parseDecimal } from '../text/decimal.ts';

export const MISSING_NAME =
  /^(|\?|n\/a|n\.a\.?|<na>|-?nan|nat|null|\\n|#(n\/a|nv|div\/0!|value!|ref!|name\?|num!|null!))$/i;
/** These could name a category, but never a quantity. */
const NO_QUANTITY = /^(na|none|nil|missing|[-–—]+|\.+|\?+)$/i;

/** Whether a tidied cell of a number or date column says that there is no value. The user's markers replace ours. */
export function isMissingQuantity(text: string, markers?: string[]): boolean {
  return markers ? isMarked(text, markers) : MISSING_NAME.test(text) || NO_QUANTITY.test(text);
}

export function isMissingName(text: string, markers?: string[]): boolean {
  return markers ? isMarked(text, markers) : MISSING_NAME.test(text) || text === 'NA' || text === 'na';
}

/** The marker -999 also stands for -999.0, and -99,9 for -99.90. */
export const markedNumber = (text: string) => parseDecimal(text.replace(/,(?!\d{3}$)/, '.'));

function isMarked(text: string, markers: string[]): boolean {
  const value = markedNumber(text);
  return text === '' || markers.some((marker) => marker === text || markedNumber(marker) === value);
}
