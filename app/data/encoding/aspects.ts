// The features that robust scaling draws from a cell beside its value.

export const WEEKDAYS = [
  'Monday',
  'Tuesday',
  'Wednesday',
  'Thursday',
  'Friday',
  'Saturday',
  'Sunday',
] as const;
export const TIME_OF_YEAR = ['sine of the year', 'cosine of the year'] as const;
export const TIME_OF_DAY = ['sine of the day', 'cosine of the day'] as const;
export const ASPECTS = ['missing', ...WEEKDAYS, ...TIME_OF_YEAR, ...TIME_OF_DAY] as const;
export type Aspect = (typeof ASPECTS)[number];

/** A date aspect repeats every `period` days. With x in days since 1970, it is a function of (x + shift) mod period. */
export interface Cycle {
  shape: 'first day' | 'sine' | 'cosine';
  period: number;
  shift: number;
}

const YEAR_DAYS = 365.2425;
/** The weekday of 1 January 1970. */
const THURSDAY = 3;

export function cycleOf(aspect: Exclude<Aspect, 'missing'>): Cycle {
  const weekday = WEEKDAYS.findIndex((name) => name === aspect);
  if (weekday >= 0) return { shape: 'first day', period: 7, shift: THURSDAY - weekday };
  const shape = aspect.startsWith('sine') ? 'sine' : 'cosine';
  return { shape, period: aspect.endsWith('year') ? YEAR_DAYS : 1, shift: 0 };
}

/** The aspect of a cell. A missing cell is NaN, and has no other aspect. */
export function aspectReader(aspect: Aspect): (x: number) => number {
  if (aspect === 'missing') return (x) => Number(Number.isNaN(x));
  const { shape, period, shift } = cycleOf(aspect);
  const wave = shape === 'sine' ? Math.sin : Math.cos;
  return (x) => {
    const phase = x + shift - period * Math.floor((x + shift) / period);
    return (shape === 'first day' ? Number(phase < 1) : wave(((2 * Math.PI) / period) * phase)) || 0;
  };
}
