// The options that choose the charts of an experiment, and their size on paper.
import type { Command } from 'commander';
import { type Figure, imageFormatSchema } from '../../app/charts/figure.ts';
import { growthWarnings, parseSize, PRINT_PRESETS, printSchema } from '../../app/charts/print.ts';
import { checked, InputError } from '../../app/core/errors.ts';
import { flagOf } from '../../app/core/message.ts';
import type { Workbench } from '../workbench/workbench.ts';
import { toPositive } from './numbers.ts';
import { checkOutput } from './output-file.ts';
import { warn } from './terminal.ts';

export interface ChartFlags {
  chart?: string;
  chartScale?: number;
  chartPanel?: string;
  chartSize?: string;
  chartFont?: number;
  chartDpi?: number;
  chartTitles?: boolean;
}

const DEFAULT_SCALE = 2;
const LARGEST_SCALE = 8;

export function withCharts(command: Command): Command {
  return command
    .optionsGroup('Charts:')
    .option('--chart <file>', 'draw the charts into a .png, .svg or .pdf file')
    .option('--chart-panel <names>', 'draw only these charts, such as mistakes,size')
    .option(
      '--chart-size <size>',
      `draw for print at this size: 3.5x2.5in, 8.5cm, ${Object.keys(PRINT_PRESETS).join(' or ')}`,
    )
    .option('--chart-font <points>', 'the size of the text in print (default: 8)', toPositive)
    .option('--chart-dpi <dots>', 'the resolution of a PNG for print (default: 600)', toPositive)
    .option('--chart-titles', 'keep the charts’ titles in print')
    .option(
      '--chart-scale <factor>',
      `enlarge a PNG that has no --chart-size (default: ${DEFAULT_SCALE})`,
      toPositive,
    );
}

function panelsOf<Panel extends string>(list: string, known: readonly Panel[]): Panel[] {
  return list.split(',').map((name) => {
    const panel = known.find((candidate) => candidate === name.trim().toLowerCase());
    if (panel) return panel;
    throw new InputError(`There is no chart called "${name}" here. The charts are ${known.join(', ')}.`);
  });
}

function chartOptionsOf<Panel extends string>(flags: ChartFlags, known: readonly Panel[]) {
  const { chartPanel, chartSize, chartScale: scale = DEFAULT_SCALE } = flags;
  const needs = (needed: keyof ChartFlags, ...keys: (keyof ChartFlags)[]) => {
    const key = keys.find((candidate) => flags[candidate] !== undefined);
    if (key && flags[needed] === undefined)
      throw new InputError(`--${flagOf(key)} needs --${flagOf(needed)}.`);
  };
  needs('chart', 'chartPanel', 'chartSize');
  needs('chartSize', 'chartFont', 'chartDpi', 'chartTitles');
  if (scale < 1 || scale > LARGEST_SCALE)
    throw new InputError(`--chart-scale must be from 1 to ${LARGEST_SCALE}.`);
  const panels = chartPanel === undefined ? undefined : panelsOf(chartPanel, known);
  if (chartSize === undefined) return { panels, scale };
  if (flags.chartScale) warn(['--chart-scale has no effect beside --chart-size. Use --chart-dpi.']);
  const { chartFont: fontSize, chartDpi: dpi, chartTitles: titles } = flags;
  return { panels, scale, print: checked(printSchema, { ...parseSize(chartSize), fontSize, dpi, titles }) };
}

/** Checks the flags now, before any long work. Returns the function that draws, if a chart was asked for. */
export function planChart<Panel extends string>(
  flags: ChartFlags,
  known: readonly Panel[],
  otherFiles: (string | undefined)[],
) {
  const { panels, ...drawing } = chartOptionsOf(flags, known);
  const file = flags.chart;
  if (!file) return undefined;
  const format = checkOutput('--chart', file, imageFormatSchema.options, otherFiles);
  return async ({ tasks }: Workbench, figuresOf: (panels?: Panel[]) => Figure[]): Promise<void> => {
    const height = await tasks.run('drawCharts', { ...drawing, figures: figuresOf(panels), format, file });
    if (drawing.print && height) warn(growthWarnings(drawing.print, height, 'in'));
  };
}
