// The options that choose the charts of an experiment, and their size on paper.
import type { Command } from 'commander';
import { type Panel, PANELS } from '../../app/charts/panels.ts';
import { parseSize, type Print, PRINT_PRESETS, printSchema } from '../../app/charts/print.ts';
import { checked, InputError } from '../../app/core/errors.ts';
import { flagOf } from '../../app/core/message.ts';
import type { Kind } from '../../app/studies/experiment.ts';
import { toPositive } from './numbers.ts';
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
    .option('--chart-panel <names>', 'only these, with commas between, such as mistakes or size')
    .option('--chart-size <size>', `on paper: 3.5x2.5in, 8.5cm, ${Object.keys(PRINT_PRESETS).join(' or ')}`)
    .option('--chart-font <points>', 'the size of the text on paper (default: 8)', toPositive)
    .option('--chart-dpi <dots>', 'the resolution of a PNG on paper (default: 600)', toPositive)
    .option('--chart-titles', 'keep the titles on paper')
    .option(
      '--chart-scale <factor>',
      `enlarge a PNG that has no --chart-size (default: ${DEFAULT_SCALE})`,
      toPositive,
    );
}

function panelsOf(list: string, known: readonly Panel[]): Panel[] {
  return list.split(',').map((name) => {
    const panel = known.find((candidate) => candidate === name.trim().toLowerCase());
    if (panel) return panel;
    throw new InputError(
      `This experiment has no chart called "${name}". Its charts are ${known.join(', ')}.`,
    );
  });
}

export function chartOptionsOf(
  flags: ChartFlags,
  kind: Kind,
): { panels?: Panel[]; scale: number; print?: Print } {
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
  const panels = chartPanel === undefined ? undefined : panelsOf(chartPanel, PANELS[kind]);
  if (chartSize === undefined) return { panels, scale };
  if (flags.chartScale) warn(['--chart-scale has no effect beside --chart-size. Use --chart-dpi.']);
  const { chartFont: fontSize, chartDpi: dpi, chartTitles: titles } = flags;
  return { panels, scale, print: checked(printSchema, { ...parseSize(chartSize), fontSize, dpi, titles }) };
}
