import type { Experiment } from '../studies/experiment.ts';
import type { Figure } from './figure.ts';
import { mistakeFigure, sizeFigure } from './figures/curves.ts';
import { studyFigures } from './figures/study.ts';
import { sweepFigure, testErrorFigure } from './figures/sweep.ts';

export { regionsFigure, rocFigure } from './figures/model.ts';
export { mistakeFigure, sizeFigure, studyFigures, sweepFigure, testErrorFigure };

/** The figures that tell an experiment's story, for `--chart` and the report. */
export function figuresOf(experiment: Experiment): Figure[] {
  const { config, survey, runs } = experiment;
  if (config.kind === 'incremental') return studyFigures(experiment);
  if (config.budgets.length) return [sweepFigure(experiment)];
  return [
    mistakeFigure([experiment], { recent: false }),
    sizeFigure([experiment], { unit: 'vectors' }),
    ...(survey.changes.length ? [mistakeFigure([experiment], { recent: true })] : []),
    ...(runs.some((run) => run.test) ? [testErrorFigure(experiment)] : []),
  ];
}
