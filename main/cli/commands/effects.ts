import type { Command } from 'commander';
import { DRAWN_EFFECTS, effectFigures } from '../../../app/charts/figures/effects.ts';
import { InputError } from '../../../app/core/errors.ts';
import { describeEffects, effectRangeTable, effectTable } from '../../../app/reports/model-tables.ts';
import { type ChartFlags, planChart, withCharts } from '../chart-flags.ts';
import { repeated } from '../flags.ts';
import { fileOrigin, originOf } from '../inputs.ts';
import { type ReadingFlags, readOptionsOf, withReading } from '../reading-flags.ts';
import { withWorkbench } from '../shell.ts';
import { print, table, warn, warningsSoFar } from '../terminal.ts';

interface EffectFlags extends ReadingFlags, ChartFlags {
  column?: string[];
  positive?: string;
}

function effects(modelFile: string, data: string, flags: EffectFlags): Promise<void> {
  const { column: columns, positive } = flags;
  const drawChart = planChart(flags, ['effects'], [modelFile, data]);
  return withWorkbench({}, async (workbench) => {
    const { id } = await workbench.models.open(fileOrigin(modelFile));
    const input = { origin: originOf(data), options: readOptionsOf(flags), columns, positive };
    const all = await workbench.models.ask('effectsOnFile', id, input, 'Measuring');
    warn([...all.readingWarnings, ...all.warnings]);
    const { label, measure, rows, averaged, effects } = all;
    print(flags.json, { label, measure, rows, averaged, effects, warnings: warningsSoFar() }, () => [
      describeEffects(all),
      ...(columns
        ? effects.flatMap((own) => [own, ...own.cycles].map((curve) => table(effectTable(all, own, curve))))
        : [
            table(effectRangeTable(all)),
            '--column NAME lists all the values of one, and --chart draws them.',
          ]),
    ]);
    await drawChart?.(workbench, () => {
      if (effects.length) return effectFigures(all, columns?.length ?? DRAWN_EFFECTS);
      throw new InputError('There is no effect to draw.');
    });
  });
}

export function addEffects(program: Command): void {
  const command = program
    .command('effects <model> <data>')
    .description('show how each column moves the prediction')
    .option(
      '--column <name>',
      'only this column; it may be repeated (default: all, the strongest first)',
      repeated,
    )
    .option('--positive <class>', 'the class whose probability is given')
    .option('--json', 'print one JSON document');
  withReading(withCharts(command)).action(effects);
}
