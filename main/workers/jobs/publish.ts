import type { Figure, ImageFormat } from '../../../app/charts/figure.ts';
import { exportExperiment } from '../../../app/reports/export.ts';
import type { ExperimentFormat } from '../../../app/reports/formats.ts';
import type { Experiment } from '../../../app/studies/experiment.ts';
import { writeAtomically } from '../../disk.ts';
import { drawFigures } from '../draw.ts';

export async function drawCharts(input: {
  figures: Figure[];
  format: ImageFormat;
  scale: number;
  file: string;
}) {
  await writeAtomically(input.file, [drawFigures(input.figures, input.format, input.scale)]);
}

export async function writeExperiment(input: {
  experiment: Experiment;
  format: ExperimentFormat;
  file: string;
}) {
  const drawSvg = (figures: Figure[]) => new TextDecoder().decode(drawFigures(figures, 'svg', 1));
  await writeAtomically(input.file, [exportExperiment(input.experiment, input.format, drawSvg)]);
}
