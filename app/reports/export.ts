import type { Input } from '../contract.ts';
import type { Experiment } from '../studies/experiment.ts';
import { csvText } from '../data/csv-writer.ts';
import { latexTable, markdownTable } from './markup.ts';
import { curveRows, resultRows } from './numbers.ts';
import { type DrawSvg, htmlReport } from './report.ts';
import { captionOf, resultsTable } from './table.ts';

export type ExperimentFormat = Input<'experiments.export'>['format'];

export function exportExperiment(experiment: Experiment, format: ExperimentFormat, drawSvg: DrawSvg): string {
  switch (format) {
    case 'curves-csv':
      return csvText(curveRows(experiment));
    case 'table-csv':
      return csvText(resultRows(experiment));
    case 'table-markdown':
      return markdownTable(resultsTable(experiment), captionOf(experiment));
    case 'table-latex':
      return latexTable(resultsTable(experiment), captionOf(experiment));
    case 'report':
      return htmlReport(experiment, drawSvg);
  }
}
