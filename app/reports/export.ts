import type { Input } from '../contract.ts';
import type { Experiment } from '../studies/experiment.ts';
import { csvText } from './csv.ts';
import { latexTable, markdownTable } from './markup.ts';
import { curveRows, resultRows } from './numbers.ts';
import { type DrawSvg, htmlReport } from './report.ts';
import { captionOf, resultsTable } from './table.ts';

export type ExperimentFormat = Input<'experiments.export'>['format'];

export function exportExperiment(
  experiment: Experiment,
  format: ExperimentFormat,
  drawSvg: DrawSvg,
): { extension: string; text: string } {
  switch (format) {
    case 'curves-csv':
      return { extension: 'csv', text: csvText(curveRows(experiment)) };
    case 'table-csv':
      return { extension: 'csv', text: csvText(resultRows(experiment)) };
    case 'table-markdown':
      return { extension: 'md', text: markdownTable(resultsTable(experiment), captionOf(experiment)) };
    case 'table-latex':
      return { extension: 'tex', text: latexTable(resultsTable(experiment), captionOf(experiment)) };
    case 'report':
      return { extension: 'html', text: htmlReport(experiment, drawSvg) };
  }
}
