import { csvText } from '../data/csv-writer.ts';
import type { Experiment } from '../studies/experiment.ts';
import type { ExperimentFormat } from './formats.ts';
import { captionOf, reporterOf, resultsTable } from './kinds/registry.ts';
import { latexTable } from './latex.ts';
import { markdownTable } from './markdown.ts';
import { type DrawSvg, htmlReport } from './report.ts';

export function exportExperiment(experiment: Experiment, format: ExperimentFormat, drawSvg: DrawSvg): string {
  switch (format) {
    case 'curves-csv':
      return csvText(reporterOf(experiment).curveRows(experiment));
    case 'table-csv':
      return csvText(reporterOf(experiment).resultRows(experiment));
    case 'table-markdown':
      return markdownTable(resultsTable(experiment), captionOf(experiment));
    case 'table-latex':
      return latexTable(resultsTable(experiment), captionOf(experiment));
    case 'report':
      return htmlReport(experiment, drawSvg);
  }
}
