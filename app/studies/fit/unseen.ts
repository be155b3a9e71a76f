// The scores that trials gave rows which they had not been trained on, and what follows from them.
import { predictionFrom } from '../../core/prediction.ts';
import { sum } from '../../core/statistics.ts';
import { baselinesOf } from '../../metrics/baselines.ts';
import { Scoreboard } from '../../metrics/scoreboard.ts';
import { Calibrator } from '../../models/calibrator.ts';
import { decide, taskOf } from '../../models/classifier.ts';
import type { Decision } from '../../models/decision.ts';
import type { Judgement } from './findings.ts';

export interface Unseen {
  labels: number[];
  evidence: Float64Array[];
}

export const unseenRows = (folds: readonly Unseen[]) =>
  folds.flatMap(({ labels, evidence }) =>
    labels.map((label, row) => ({ label, prediction: predictionFrom(evidence[row]) })),
  );

/** A calibrator that has fitted all these rows at once, and remembers them when more come. */
export function calibratorOf(folds: readonly Unseen[], classes: number): Calibrator {
  const rows = unseenRows(folds);
  const calibrator = new Calibrator(classes, rows.length);
  for (const { label, prediction } of rows) calibrator.add(label, prediction.evidence);
  return calibrator;
}

/** The metrics of these rows under the calibration that they give. */
export function judge(folds: readonly Unseen[], classes: number, decision: Decision | null): Judgement {
  const calibration = calibratorOf(folds, classes).calibration();
  const links = { calibration, decision, encoding: { classes: Array.from({ length: classes }, String) } };
  const scoreboard = new Scoreboard(taskOf(links));
  const counts = new Array<number>(classes).fill(0);
  for (const { label, prediction } of unseenRows(folds)) {
    scoreboard.add(label, decide(prediction, links));
    counts[label]++;
  }
  const model = scoreboard.scores();
  const commonest = baselinesOf(model, counts, scoreboard.task);
  return { on: 'validation', rows: sum(counts), model, logistic: null, commonest };
}
