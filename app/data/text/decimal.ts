const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const [PLUS, MINUS, POINT, ZERO, LETTER_E] = Array.from('+-.0e', (sign) => sign.charCodeAt(0));
const LOWER_CASE = 32;

/**
 * The double nearest to a plain decimal such as -1.5e3, or NaN for any other text and beyond the doubles' range.
 * Where the digits and the power of ten are both exact doubles, one operation rounds correctly (Clinger, 1990).
 */
export function parseDecimal(text: string, from = 0, to = text.length): number {
  let at = from;
  const sign = text.charCodeAt(at);
  if (sign === MINUS || sign === PLUS) at++;
  const first = at;
  let mantissa = 0;
  let point = -1;
  for (; at < to; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) mantissa = mantissa * 10 + (code - ZERO);
    else if (code === POINT && point < 0) point = at;
    else break;
  }
  if (at - first <= (point < 0 ? 0 : 1)) return NaN;

  let power = point < 0 ? 0 : point + 1 - at;
  if (at < to)
    power += (text.charCodeAt(at) | LOWER_CASE) === LETTER_E ? parseExponent(text, at + 1, to) : NaN;
  if (Number.isNaN(power)) return NaN;
  if (mantissa > Number.MAX_SAFE_INTEGER || Math.abs(power) >= POWERS_OF_TEN.length) {
    const value = Number(text.slice(from, to));
    return Number.isFinite(value) ? value : NaN;
  }
  const size = power < 0 ? mantissa / POWERS_OF_TEN[-power] : mantissa * POWERS_OF_TEN[power];
  return sign === MINUS ? -size : size;
}

function parseExponent(text: string, from: number, to: number): number {
  const sign = text.charCodeAt(from);
  const size = parseDigits(text, sign === MINUS || sign === PLUS ? from + 1 : from, to);
  return sign === MINUS ? -size : size;
}

/** A whole number written in digits alone, or NaN. */
export function parseDigits(text: string, from: number, to: number): number {
  let value = from < to ? 0 : NaN;
  for (let at = from; at < to; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) return NaN;
    value = value * 10 + digit;
  }
  return value;
}
