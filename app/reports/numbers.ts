// An experiment's results for other programs: plain numbers, rates as fractions, a header row first.
import { studyCurves } from '../charts/figures/study.ts';
import { summariseRuns } from '../studies/comparison.ts';
import type { Experiment } from '../studies/experiment.ts';

type Rows = (string | number)[][];

const METHODS = ['incremental', 'batch'] as const;
const SPREADS = [
  ['mistake_rate', 'mistakeRate'],
  ['test_error', 'testError'],
  ['vectors', 'supportSize'],
  ['bytes', 'bytes'],
  ['train_seconds', 'trainSeconds'],
] as const;

function comparisonResults({ runs }: Experiment): Rows {
  const measures = SPREADS.flatMap(([name]) => [`${name}_mean`, `${name}_sd`]);
  return [
    ['learner', 'title', 'budget', 'runs', 'finished_runs', ...measures, 'gap_to_best', 'p_value'],
    ...summariseRuns(runs).map((result) => [
      result.learner.name,
      result.title,
      result.budget ?? '',
      result.runs.length,
      result.runs.filter(({ status }) => status === 'finished').length,
      ...SPREADS.flatMap(([, key]) => [result[key]?.mean ?? '', result[key]?.sd ?? '']),
      result.isBest ? 0 : (result.versusBest?.difference ?? ''),
      result.versusBest?.p ?? '',
    ]),
  ];
}

function comparisonCurves({ runs }: Experiment): Rows {
  const rows = summariseRuns(runs).flatMap(({ learner, title, runs: repeats }) =>
    repeats.flatMap(({ repeat, curve, mistakes }) =>
      curve.examples.map((examples, i) => [
        learner.name,
        title,
        repeat + 1,
        examples,
        ...(mistakes === null ? ['', ''] : [curve.mistakes[i], curve.mistakes[i] / examples]),
        curve.size[i],
        curve.bytes[i],
      ]),
    ),
  );
  return [
    ['learner', 'title', 'repeat', 'examples', 'mistakes', 'mistake_rate', 'vectors', 'bytes'],
    ...rows,
  ];
}

function studyResults(experiment: Experiment): Rows {
  const summary = studyCurves(experiment);
  const rows = METHODS.flatMap((method) => {
    const { accuracy, accuracySd, supportSize, supportSizeSd } = summary[method];
    return accuracy.map((own, i) => [method, i + 1, own, accuracySd[i], supportSize[i], supportSizeSd[i]]);
  });
  return [['method', 'step', 'accuracy', 'accuracy_sd', 'vectors_mean', 'vectors_sd'], ...rows];
}

function foldCurves({ study }: Experiment): Rows {
  const rows = METHODS.flatMap((method) =>
    (study?.folds ?? []).flatMap(
      (fold, i) =>
        fold?.[method].map(({ correct, size }, step) => [
          method,
          i + 1,
          step + 1,
          fold.testRows,
          correct / fold.testRows,
          size,
        ]) ?? [],
    ),
  );
  return [['method', 'fold', 'step', 'test_rows', 'accuracy', 'vectors'], ...rows];
}

export function resultRows(experiment: Experiment): Rows {
  return experiment.config.kind === 'incremental' ? studyResults(experiment) : comparisonResults(experiment);
}

/** A row for each point of each run or fold. */
export function curveRows(experiment: Experiment): Rows {
  return experiment.config.kind === 'incremental' ? foldCurves(experiment) : comparisonCurves(experiment);
}
