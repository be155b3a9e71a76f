// From a score to a number in the label's unit, with an interval around it.
import { z } from 'zod';
import { type Example, featureOf, type LabelledExample } from '../core/example.ts';
import { formatNumber } from '../core/format.ts';
import type { Prediction } from '../core/prediction.ts';
import { IDENTITY, interpolate, polylineSchema, scaled, unscaled } from '../data/encoding/transform.ts';
import { bandSchema, priorBand, reachOf, spreadAt } from './band.ts';

export const USUAL_INTERVAL = 0.9;
export const intervalSchema = z
  .number('The interval must be a share above 0 and at most 0.999, such as 0.9.')
  .gt(0)
  .max(0.999);

/** What a feature adds to the number: nothing within its training range, and a straight line in its own unit beyond. */
const trendSchema = z
  .object({ feature: z.int().min(0), values: z.array(z.number()).min(2), heights: z.array(z.number()) })
  .refine(({ values, heights }) => values.length === heights.length);
export type Trend = z.infer<typeof trendSchema>;

export const numberHeadSchema = z.object({
  target: z.literal('number'),
  calibration: z.null(),
  decision: z.null(),
  /** From the label to what the learner is taught. */
  scale: z.object({ curve: polylineSchema.optional(), offset: z.number(), factor: z.number().positive() }),
  /** Of the training labels, as the baseline predicts it. */
  mean: z.number(),
  /** Nothing below it is predicted. */
  floor: z.number().nullable(),
  trends: z.array(trendSchema),
  /** The share of new rows that the intervals should hold. */
  interval: intervalSchema,
  band: bandSchema,
});
export type NumberHead = z.infer<typeof numberHeadSchema>;

/** For labels that are learned as they are. */
export const PLAIN_NUMBER_HEAD: NumberHead = {
  ...{ target: 'number', calibration: null, decision: null },
  ...{ scale: IDENTITY, mean: 0, floor: null, trends: [], interval: USUAL_INTERVAL, band: priorBand(1) },
};

/** A single output f has the scores −f and f. */
export const outputOf = (scores: Float64Array) => scores[scores.length - 1];

export function trendAt({ trends }: NumberHead, x: Example): number {
  let total = 0;
  for (const { feature, values, heights } of trends)
    total += interpolate(values, heights, featureOf(x, feature));
  return total;
}

export const numberOf = ({ scale, floor }: NumberHead, output: number, trend = 0) =>
  Math.max(floor ?? -Infinity, unscaled(scale, output) + trend);

/** The example as its learner is taught it. */
export function lessonOf(head: NumberHead, x: LabelledExample): LabelledExample {
  const { indices, values, line, origin, wait } = x;
  return { indices, values, line, origin, wait, label: scaled(head.scale, x.label - trendAt(head, x)) };
}

export function answerNumber(head: NumberHead, scored: Prediction, trend = 0, reach?: number): Prediction {
  return withBand(head, scored, numberOf(head, outputOf(scored.scores), trend), reach);
}

/** `reach` is the interval's half width, in multiples of the usual error. */
export function withBand(
  head: NumberHead,
  { scores, decisionValues }: Prediction,
  label: number,
  reach = reachOf(head.band, head.interval),
): Prediction {
  const half = reach * spreadAt(head.band, label);
  const interval = [Math.max(head.floor ?? -Infinity, label - half), label + half] as const;
  return { label, isTie: false, scores, decisionValues, interval };
}

/** Such as "90%". */
export const formatShare = (share: number) => `${formatNumber(100 * share)}%`;
