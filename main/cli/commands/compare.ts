import type { Command } from 'commander';
import { parseCounts } from '../../../app/core/count-list.ts';
import { InputError } from '../../../app/core/errors.ts';
import { flagOf } from '../../../app/core/message.ts';
import type { Registry } from '../../../app/learners/kit/learner.ts';
import { errorRate } from '../../../app/metrics/error.ts';
import {
  metricColumns,
  type ResultColumn,
  streamColumns,
  usualColumns,
} from '../../../app/reports/columns.ts';
import { captionOf, resultsTable } from '../../../app/reports/kinds/registry.ts';
import { sweepAnswers } from '../../../app/reports/sweep-answer.ts';
import {
  measured,
  measureOf,
  repeatErrorOf,
  smallestWithin,
  summariseRuns,
  type VariantResult,
} from '../../../app/studies/comparison.ts';
import { type ComparisonConfig, DEFAULT_COMPARISON } from '../../../app/studies/config.ts';
import type { Comparison } from '../../../app/studies/experiment.ts';
import {
  type ExperimentFlags,
  withExperiment,
  withFolds,
  withHeldOut,
  withJudging,
  withPlugins,
  withTuning,
} from '../flags.ts';
import { toNumber } from '../numbers.ts';
import { expectFinished, planOutputs, runExperiment, workbenchOptionsOf } from '../run-experiment.ts';
import { configOf, heldOutOf, learnersOf, parseSweep } from '../settings.ts';
import { withWorkbench } from '../shell.ts';
import { withStream } from '../stream-flags.ts';
import { print, tabulate, warn, warningsSoFar } from '../terminal.ts';
import { tuningTables } from '../tuning.ts';

interface CompareFlags extends ExperimentFlags {
  learners: string;
  repeats?: number;
  budgets?: number[];
  sweep?: string;
  within: number;
}

function report(experiment: Comparison, { json, within }: CompareFlags): void {
  const { survey, tuning, config } = experiment;
  const results = summariseRuns(experiment);
  const smallest = config.budgets.length ? smallestWithin(results, measureOf(config), within) : undefined;
  const figures = (columns: ResultColumn[], result: VariantResult) =>
    Object.fromEntries(columns.map(({ key, read }) => [key, read(result)]));
  const document = {
    label: survey.label,
    metric: config.metric,
    results: results.map((result) => ({
      learner: result.learner.name,
      title: result.title,
      budget: result.budget,
      parameters: result.learner.parameters,
      kernel: result.kernel,
      repeats: new Set(result.runs.map(({ repeat }) => repeat)).size,
      ...figures([...usualColumns(config), ...streamColumns(config)], result),
      metrics: {
        error: measured({ ...measureOf(config), metric: errorRate }, result),
        ...figures(metricColumns(config), result),
      },
      versusBest: result.versusBest,
      ...(config.tune && { tuning: tuning.find(({ variant }) => variant === result.variant)?.trials }),
    })),
    ...(smallest && { smallest: { learner: smallest.learner.name, budget: smallest.budget, within } }),
    majorityError: survey.majorityError,
    repeatError: repeatErrorOf(experiment),
    warnings: warningsSoFar(),
  };
  print(json, document, () => {
    const { header, rows } = resultsTable(experiment);
    return [
      ...tuningTables(experiment),
      tabulate([header, ...rows], true),
      captionOf(experiment),
      ...(smallest ? sweepAnswers(experiment, [within]) : []),
    ];
  });
}

function compare(data: string, flags: CompareFlags, registry: Registry): Promise<void> {
  const writeOutputs = planOutputs(data, flags);
  if (flags.within < 0) throw new InputError('--within must be a number from 0.');
  if (flags.budgets && 'budget' in flags) warn(['--budget has no effect beside --budgets.']);
  const swept = flags.sweep === undefined ? {} : parseSweep(flags.sweep, registry);
  const own = {
    learners: learnersOf(flags.learners.split(','), flags, registry),
    test: heldOutOf(flags),
    sweep: null,
    ...swept,
  };
  const name = flags.sweep?.split('=')[0];
  if (Object.keys(flags).some((key) => flagOf(key) === name))
    warn([`--${name} has no effect beside --sweep ${name}.`]);
  const config = configOf<ComparisonConfig>(DEFAULT_COMPARISON, flags, own, registry);
  return withWorkbench(workbenchOptionsOf(flags), async (workbench) => {
    workbench.warmUp(config.learners.length * config.repeats);
    const experiment = await runExperiment(workbench, data, flags, config);
    // One learner's failure should not cost the others' results.
    if (experiment.status === 'finished') {
      report(experiment, flags);
      await writeOutputs(workbench, experiment);
    }
    expectFinished(experiment, flags);
  });
}

export function addCompare(program: Command, registry: Registry): void {
  const command = program
    .command('compare <data>')
    .description('compare learners on the same orders of the data')
    .requiredOption(
      '--learners <names>',
      'with commas between; NAME:PARAMETER=VALUE sets one learner’s own value',
    )
    .option('--repeats <count>', 'each with another shuffle (default: 1)', toNumber)
    .option('--budgets <list>', 'sweep over these budgets', (list) =>
      /\s/.test(list) ? parseCounts(list, 'budgets') : list.split(',').map(toNumber),
    )
    .option('--sweep <name=list>', 'sweep over these values of gamma or of a parameter', (text, earlier) => {
      if (earlier) throw new InputError('--sweep can be given once. It can stand beside --budgets.');
      return text;
    })
    .option('--within <points>', 'in a sweep, name the smallest model this near the best', toNumber, 0.5);
  withPlugins(withTuning(withFolds(withHeldOut(command))));
  withStream(withJudging(withExperiment(command, registry))).action((data: string, flags: CompareFlags) =>
    compare(data, flags, registry),
  );
}
