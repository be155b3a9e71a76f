import type { LabelledExample } from '../core/example.ts';
import type { Hypothesis } from '../core/hypothesis.ts';
import type { Prediction } from '../core/prediction.ts';
import type { Kernel } from '../engine/kernel.ts';
import type { TestScore } from '../studies/experiment.ts';
import { Scorer } from './scorer.ts';
import type { Evaluation } from './views.ts';

const ROC_POINTS = 400;

type Batches = Iterable<readonly LabelledExample[]>;
interface Trained {
  kernel: Kernel;
  hypothesis: Hypothesis;
}

/** Yields the rows done. A row of an unknown class is an error. */
export function* scoreOn(
  { kernel, hypothesis }: Trained,
  batches: Batches,
  observe?: (label: number, prediction: Prediction) => void,
): Generator<number, TestScore> {
  const { last, averaged } = hypothesis;
  const scorer = new Scorer(kernel, hypothesis, averaged ? [averaged, last] : [last]);
  let [examples, errors, errorsLast] = [0, 0, 0];
  for (const batch of batches) {
    scorer.predictByRule(batch).forEach(([used, ofLast = used], i) => {
      const { label } = batch[i];
      errors += Number(used.label !== label);
      errorsLast += Number(ofLast.label !== label);
      if (label >= 0) observe?.(label, used);
    });
    yield (examples += batch.length);
  }
  return { examples, errors, errorsLast, errorsAveraged: averaged && errors };
}

/** From the scores of the negative and of the positive rows. Tied scores make one diagonal step. */
export function rocOf(negativeScores: number[], positiveScores: number[]): Evaluation['roc'] {
  const [negatives, positives] = [negativeScores, positiveScores].map((all) =>
    Float64Array.from(all).sort().reverse(),
  );
  if (!negatives.length || !positives.length) return null;
  const roc = { falsePositiveRates: [0], truePositiveRates: [0], area: 0 };
  let drawn = 0;
  for (let n = 0, p = 0; n < negatives.length || p < positives.length;) {
    const threshold = Math.max(negatives[n] ?? -Infinity, positives[p] ?? -Infinity);
    const [nBefore, pBefore] = [n, p];
    while (negatives[n] === threshold) n++;
    while (positives[p] === threshold) p++;
    const [x, y] = [n / negatives.length, p / positives.length];
    roc.area += (((n - nBefore) / negatives.length) * (p + pBefore)) / (2 * positives.length);
    if (x + y < 2 && x + y - drawn < 2 / ROC_POINTS) continue;
    roc.falsePositiveRates.push(x);
    roc.truePositiveRates.push(y);
    drawn = x + y;
  }
  return roc;
}

export function* evaluate(
  model: Trained,
  classes: string[],
  batches: Batches,
): Generator<number, Omit<Evaluation, 'warnings'>> {
  const confusion = classes.map(() => classes.map(() => 0));
  const scoresByClass: number[][] = [[], []];
  const score = yield* scoreOn(model, batches, (label, prediction) => {
    confusion[label][prediction.label]++;
    if (classes.length === 2) scoresByClass[label].push(prediction.scores[1] - prediction.scores[0]);
  });
  const hitsAmong = (counts: number[], c: number) => {
    const total = counts.reduce((sum, count) => sum + count);
    return total ? counts[c] / total : null;
  };
  const columns = classes.map((_, c) => confusion.map((row) => row[c]));
  const roc = rocOf(scoresByClass[0], scoresByClass[1]);
  return {
    score,
    classes,
    confusion,
    precision: columns.map(hitsAmong),
    recall: confusion.map(hitsAmong),
    roc,
  };
}
