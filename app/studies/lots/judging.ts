// The model before a lot beside the one after it, on rows that neither has learned.
import type { LabelledExample } from '../../core/example.ts';
import type { Message } from '../../core/message.ts';
import { relay } from '../../core/steps.ts';
import type { TestScore } from '../../models/history.ts';
import type { Model } from '../../models/model.ts';
import type { Predictor } from '../../models/predictor.ts';
import { testOn } from '../../models/testing.ts';
import type { Splitter } from '../splits/splitter.ts';
import { answersOf, isClearlyAbove, rowLoss } from './losses.ts';
import type { BeforeAndAfter, LotReport } from './report.ts';

/** The new model is clearly worse from this many standard errors on, and from this share of the loss. */
const HARM = { errors: 2.5, share: 0.03 };

export interface LotResult extends LotReport {
  model: Model;
  warnings: Message[];
}

export function* judgeOn(
  rows: readonly LabelledExample[],
  earlier: Predictor,
  later: Predictor,
  { clusterOf }: Splitter,
): Generator<void, { scores?: BeforeAndAfter; isWorse: boolean }> {
  if (!rows.length) return { isWorse: false };
  const [scores, losses]: [TestScore[], number[][]] = [[], []];
  for (const predictor of [earlier, later]) {
    scores.push((yield* relay(testOn(predictor, [rows], { clusterOf }), () => undefined)).score);
    losses.push((yield* answersOf(predictor, rows)).map(rowLoss));
  }
  return {
    scores: { on: 'held-out', before: scores[0], after: scores[1] },
    isWorse: isClearlyAbove(losses[1], losses[0], HARM.errors, HARM.share),
  };
}
