// A fit's figures, once the user has kept another threshold or cost in its model.
import type { Scores } from '../metrics/metric.ts';
import { METRICS } from '../metrics/registry.ts';
import { ClassCounts } from '../metrics/tallies/class-counts.ts';
import { Mistakes } from '../metrics/tallies/mistakes.ts';
import { type Decision, thresholdOf } from '../models/decision.ts';
import type { Evaluation } from '../models/views.ts';
import type { Fit } from '../studies/experiment.ts';
import { fitWarnings } from '../studies/fit/summary.ts';

const BY_DECISION = METRICS.flatMap(({ name, tally }) =>
  tally === Mistakes || tally === ClassCounts ? name : [],
);

const withoutDecision = (scores: Scores): Scores => ({
  ...scores,
  ...Object.fromEntries(BY_DECISION.map((name) => [name, null])),
});

export function isDecidedAnew({ preflight }: Fit, kept: Decision | null): boolean {
  const fitted = preflight.head.decision;
  return thresholdOf(kept) !== thresholdOf(fitted) || kept?.missCost !== fitted?.missCost;
}

/** The rows to measure the model on again. Validation rows and folds will not do: it has since learned them. */
export function testRowsOf({ fit, data: [{ datasetId, testId }] }: Fit) {
  if (fit.kept?.judgement.on !== 'test') return null;
  return testId === null ? { datasetId, heldOut: true } : { datasetId: testId };
}

/** The figures that depend on the decision come from `evaluation`, and are left out where nothing has measured them. */
export function decidedAnew(experiment: Fit, decision: Decision | null, evaluation?: Evaluation): Fit {
  const { fit, preflight, runs } = experiment;
  if (!fit.kept || preflight.head.target === 'number') return experiment;
  const { candidate, isFinal, judgement } = fit.kept;
  const intervals = Object.entries(judgement.intervals ?? {}).filter(([name]) => !BY_DECISION.includes(name));
  const measured = {
    ...judgement,
    model: evaluation?.metrics ?? withoutDecision(judgement.model),
    intervals: evaluation?.intervals ?? Object.fromEntries(intervals),
    beside: undefined,
    logistic: judgement.logistic && withoutDecision(judgement.logistic),
    commonest: evaluation?.baseline ?? withoutDecision(judgement.commonest),
  };
  const warnings = [
    ...(evaluation?.decisionWarnings ?? []),
    ...(isFinal ? fitWarnings(candidate, fit.trials) : []),
  ];
  return {
    ...experiment,
    preflight: { ...preflight, head: { ...preflight.head, decision } },
    fit: { ...fit, kept: { ...fit.kept, judgement: measured } },
    runs: [{ ...runs[0], warnings }],
  };
}
