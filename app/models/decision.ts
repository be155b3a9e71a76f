// The last link of a model of two classes: which class is to be found, and from which probability it is named.
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { formatNumber, formatRoughly } from '../core/format.ts';
import { message } from '../core/message.ts';
import { classFinder } from '../data/encoding/match-classes.ts';
import type { Encoding } from '../data/encoding/schema.ts';
import { quote, quoteSome } from '../data/wording.ts';

const missCostSchema = z.number('The cost of a miss must be a number above 0.').positive();
const thresholdSchema = z.number('The threshold must be a probability between 0 and 1.').gt(0).lt(1);

export const decisionSchema = z.object({
  positive: z.int().min(0).max(1),
  /** What a missed positive costs, in false alarms. */
  missCost: missCostSchema.nullable(),
  /** Null where it follows from the cost. */
  threshold: thresholdSchema.nullable(),
});
export type Decision = z.infer<typeof decisionSchema>;

/** A decision as the user asks for it. What is null takes its default, or stays as the model has it. */
export const decidingShape = {
  positive: z.string().nullable().default(null),
  missCost: missCostSchema.nullable().default(null),
  threshold: thresholdSchema.nullable().default(null),
};
export type Deciding = z.infer<z.ZodObject<typeof decidingShape>>;

/** Null where the likelier class is named. Flagging pays once p·cost is at least 1 − p (Elkan 2001). */
export function thresholdOf(decision: Pick<Decision, 'missCost' | 'threshold'> | null): number | null {
  if (!decision) return null;
  return decision.threshold ?? (decision.missCost === null ? null : 1 / (1 + decision.missCost));
}

/** `counts` are the classes' training rows. The rarer class is the positive one, or the second if they are level. */
export function decisionFor(
  asked: Deciding,
  encoding: Encoding,
  counts: readonly number[],
  earlier: Decision | null = null,
): Decision | null {
  const { classes } = encoding;
  if (classes.length !== 2) {
    const setting = (['positive', 'missCost', 'threshold'] as const).find((key) => asked[key] !== null);
    if (!setting) return null;
    throw new InputError(
      message`${{ setting }} is for two classes, and there are ${classes.length}.`,
      setting,
    );
  }
  const usual = earlier?.positive ?? Number(counts[1] <= counts[0]);
  const positive = asked.positive === null ? usual : classFinder(encoding)(asked.positive).position;
  if (positive < 0) {
    throw new InputError(
      `There is no class called ${quote(asked.positive ?? '')}. The classes are ${quoteSome(classes)}.`,
      'positive',
    );
  }
  const keepsEarlier = earlier?.positive === positive && thresholdOf(asked) === null;
  return keepsEarlier ? earlier : { positive, missCost: asked.missCost, threshold: asked.threshold };
}

export function describeDecision(decision: Decision, classes: string[]): string | null {
  const { positive, missCost } = decision;
  const from = thresholdOf(decision);
  if (from === null) return null;
  const price = missCost === null ? '' : `; a miss costs ${formatNumber(missCost)} false alarms`;
  return `${quote(classes[positive])} from a probability of ${formatRoughly(from)}${price}`;
}

export const topSchema = z.int('The length of a ranked list must be a whole number from 1.').min(1);
