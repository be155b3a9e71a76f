// A column's encoding as plain data. Budgetron runs these steps, and every export prints them in its own language.
import { z } from 'zod';
import { MAX_INDEX } from '../limits.ts';
import type { Transform } from './transform.ts';

/** Each takes the column's cell, and gives one feature unless it says otherwise. An `aspect` names that feature. */
export type Step =
  /** A feature for each category, which is 1 for the cell's own. */
  | { op: 'oneHot'; categories: string[] }
  /** A feature for each term: see `termFeatures`. */
  | { op: 'terms'; terms: string[]; weights: number[] }
  /** The transform of the cell, or of `fill` if it is missing. */
  | ({ op: 'scale'; fill: number } & Transform)
  | { op: 'isMissing'; aspect: string }
  /** With the cell x in days since 1970, a function of (x + shift) mod period. It is 0 for a missing cell. */
  | { op: 'cycle'; aspect: string; shape: 'first day' | 'sine' | 'cosine'; period: number; shift: number };

// The features that robust scaling draws from a cell beside its value.
export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
export const TIME_OF_YEAR = ['sine of the year', 'cosine of the year'];
export const TIME_OF_DAY = ['sine of the day', 'cosine of the day'];
export const MISSING = 'missing';
export const ASPECTS = [MISSING, ...WEEKDAYS, ...TIME_OF_YEAR, ...TIME_OF_DAY];

const YEAR_DAYS = 365.2425;
/** The weekday of 1 January 1970. */
const THURSDAY = 3;

export function aspectStep(aspect: string): Step {
  if (aspect === MISSING) return { op: 'isMissing', aspect };
  const weekday = WEEKDAYS.indexOf(aspect);
  if (weekday >= 0) return { op: 'cycle', aspect, shape: 'first day', period: 7, shift: THURSDAY - weekday };
  const shape = aspect.startsWith('sine') ? 'sine' : 'cosine';
  return { op: 'cycle', aspect, shape, period: aspect.endsWith('year') ? YEAR_DAYS : 1, shift: 0 };
}

/** The feature that such a step gives for a value, which is NaN if it is missing. */
export function aspectOf(step: Extract<Step, { aspect: string }>, x: number): number {
  if (step.op === 'isMissing') return Number(Number.isNaN(x));
  const { shape, period, shift } = step;
  const phase = x + shift - period * Math.floor((x + shift) / period);
  const angle = ((2 * Math.PI) / period) * phase;
  return (
    (shape === 'first day' ? Number(phase < 1) : shape === 'sine' ? Math.sin(angle) : Math.cos(angle)) || 0
  );
}

export const widthOf = (step: Step) =>
  step.op === 'oneHot' ? step.categories.length : step.op === 'terms' ? step.terms.length : 1;

export const featureIndexSchema = z.int().min(0).max(MAX_INDEX);
/** The index of each of a column's features, once the encoding has grown. Until then they follow the column order. */
export const indicesSchema = z.array(featureIndexSchema).optional();
