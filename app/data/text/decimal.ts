const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const PLUS = 43;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const UPPER_E = 69;
const LOWER_E = 101;

/** Reads plain decimals such as -1.5e3 out of a text, each as the nearest double. */
export class DecimalScanner {
  /** Where the last scan stopped. */
  end = 0;

  /** The number that starts at `from`; NaN if there is none, or if it is beyond the range of doubles. */
  scan(text: string, from: number): number {
    const sign = text.charCodeAt(from);
    const first = sign === MINUS || sign === PLUS ? from + 1 : from;
    let mantissa = 0;
    let point = -1;
    let at = first;
    let code = 0;
    for (; at < text.length; at++) {
      code = text.charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9) mantissa = 10 * mantissa + (code - ZERO);
      else if (code === POINT && point < 0) point = at;
      else break;
    }
    this.end = at;
    if (at - first <= (point < 0 ? 0 : 1)) return NaN;

    let power = point < 0 ? 0 : point + 1 - at;
    if (code === LOWER_E || code === UPPER_E) power += this.exponent(text, at + 1);
    // Where the digits and the power of ten are both exact doubles, one operation rounds correctly (Clinger).
    if (mantissa <= Number.MAX_SAFE_INTEGER && Math.abs(power) < POWERS_OF_TEN.length) {
      const size = power < 0 ? mantissa / POWERS_OF_TEN[-power] : mantissa * POWERS_OF_TEN[power];
      return sign === MINUS ? -size : size;
    }
    const value = Number(text.slice(from, this.end));
    return Number.isFinite(value) ? value : NaN;
  }

  /** Leaves `end` before the letter if no digit follows it. */
  private exponent(text: string, from: number): number {
    const sign = text.charCodeAt(from);
    let size = 0;
    for (let at = sign === MINUS || sign === PLUS ? from + 1 : from; at < text.length; this.end = ++at) {
      const digit = text.charCodeAt(at) - ZERO;
      if (digit < 0 || digit > 9) break;
      size = 10 * size + digit;
    }
    return sign === MINUS ? -size : size;
  }
}

const scanner = new DecimalScanner();

/** The value of a text that is a plain decimal and nothing else, or NaN. */
export function parseDecimal(text: string): number {
  const value = text === '' ? NaN : scanner.scan(text, 0);
  return scanner.end === text.length ? value : NaN;
}
