import { errorRate } from '../metrics/error.ts';
import { isOnline } from '../metrics/metric.ts';
import { measureOf } from '../studies/comparison.ts';
import type { Comparison, ExperimentOf, Kind } from '../studies/experiment.ts';
import type { Figure } from './figure.ts';
import { metricFigure, sizeFigure } from './figures/curves.ts';
import { studyFigures } from './figures/study.ts';
import { againstSizeFigure } from './figures/sweep.ts';

function comparisonFigures(experiment: Comparison): Figure[] {
  const { config, survey, runs } = experiment;
  if (config.budgets.length) return [againstSizeFigure(experiment)];
  const { metric } = measureOf(config);
  const curved = isOnline(metric) ? metric : errorRate;
  return [
    metricFigure([experiment], curved, { recent: false }),
    sizeFigure([experiment], { unit: 'vectors' }),
    ...(survey.changes.length ? [metricFigure([experiment], errorRate, { recent: true })] : []),
    ...(runs.some((run) => run.test) ? [againstSizeFigure(experiment)] : []),
  ];
}

const FIGURES: { [Own in Kind]: (experiment: ExperimentOf<Own>) => Figure[] } = {
  comparison: comparisonFigures,
  incremental: studyFigures,
};

/** The figures that tell an experiment's story, for the command line and the report. */
export function figuresOf<Own extends Kind>(experiment: ExperimentOf<Own> & { kind: Own }): Figure[] {
  return FIGURES[experiment.kind](experiment);
}
