import type { Command } from 'commander';
import { parseCounts } from '../../../app/core/count-list.ts';
import { InputError } from '../../../app/core/errors.ts';
import { flagOf } from '../../../app/core/message.ts';
import type { Registry } from '../../../app/learners/kit/learner.ts';
import { registryFor } from '../../../app/learners/sequences/registry.ts';
import { summariseBenchmark } from '../../../app/studies/benchmark.ts';
import { type ComparisonConfig, DEFAULT_COMPARISON } from '../../../app/studies/config.ts';
import { isResumable } from '../../../app/studies/experiment.ts';
import { variantsOf } from '../../../app/studies/plan.ts';
import { type BenchmarkFiles, checkFiles, reportBenchmark, runBenchmark } from '../benchmark.ts';
import { reportComparison } from '../comparison.ts';
import { type ExperimentFlags, withFolds, withHeldOut, withLearning } from '../flags.ts';
import { toNumber } from '../numbers.ts';
import {
  expectFinished,
  logRounds,
  planOutputs,
  runExperiment,
  workbenchOptionsOf,
} from '../run-experiment.ts';
import { sequenceSettings, withSequences } from '../sequences.ts';
import { configOf, heldOutOf, learnersOf, parseSweep } from '../settings.ts';
import { withWorkbench } from '../shell.ts';
import { warn } from '../terminal.ts';

interface CompareFlags extends ExperimentFlags {
  learners: string;
  budgets?: number[];
  sweep?: string;
  within: number;
}

function settingsOf(data: string, flags: CompareFlags, usual: Registry): ComparisonConfig {
  const defaults = { ...DEFAULT_COMPARISON, ...sequenceSettings(data, flags) };
  const registry = registryFor(defaults, usual);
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
  return configOf<ComparisonConfig>(defaults, flags, own, registry);
}

function benchmark(files: BenchmarkFiles, flags: CompareFlags, registry: Registry): Promise<void> {
  checkFiles(files);
  if (flags.log) throw new InputError('--log is for one data set at a time.');
  const writeOutputs = planOutputs([...files.sources, ...files.tests], flags, 'benchmark');
  const config = settingsOf(files.sources[0], flags, registry);
  if (flags.chart && variantsOf(config, registry).length < 2)
    throw new InputError('The chart of a benchmark ranks the learners, so it needs two or more.');
  return withWorkbench(workbenchOptionsOf(flags), async (workbench) => {
    workbench.warmUp(files.sources.length * config.learners.length);
    const experiment = await runBenchmark(workbench, files, flags, config);
    if (isResumable(experiment.status))
      throw new Error(`Interrupted.${flags.workspace ? ' To go on, run the same command again.' : ''}`);
    reportBenchmark(workbench, experiment, flags);
    if (!summariseBenchmark(experiment).ranked)
      throw new InputError('No data set has a result from every learner.');
    await writeOutputs(workbench, experiment);
  });
}

function compare(data: string, flags: CompareFlags, registry: Registry): Promise<void> {
  const writeOutputs = planOutputs(data, flags);
  const config = settingsOf(data, flags, registry);
  return withWorkbench(workbenchOptionsOf(flags), async (workbench) => {
    workbench.warmUp(config.learners.length * config.repeats);
    const experiment = await runExperiment(workbench, data, flags, config);
    // One learner's failure should not cost the others' results.
    if (experiment.status === 'finished') {
      reportComparison(experiment, flags);
      await writeOutputs(workbench, experiment);
      await logRounds(workbench, experiment, flags);
    }
    expectFinished(experiment, flags);
  });
}

export function addCompare(program: Command, registry: Registry): void {
  const command = program
    .command('compare <data...>')
    .description('compare learners on the same orders of the data, and rank them over several data sets')
    .requiredOption(
      '--learners <names>',
      'the learners, such as newton,rbp; NAME:PARAMETER=VALUE sets one learner’s own value',
    )
    .option('--repeats <count>', 'run this many times, each with a new shuffle (default: 1)', toNumber)
    .option('--budgets <list>', 'sweep: run at each of these budgets, such as 25,50,100', (list) =>
      /\s/.test(list) ? parseCounts(list, 'budgets') : list.split(',').map(toNumber),
    )
    .option(
      '--sweep <name=list>',
      'run at each value of gamma or of a parameter, such as gamma=1,10',
      (text, earlier) => {
        if (earlier) throw new InputError('--sweep can be given once. It can stand beside --budgets.');
        return text;
      },
    )
    .option(
      '--within <points>',
      'in a sweep, name the smallest model within this many percentage points of the best',
      toNumber,
      0.5,
    );
  const tests: string[] = [];
  command.on('option:test', (file: string) => tests.push(file));
  withSequences(withLearning(withFolds(withHeldOut(command)), registry));
  command.action((sources: string[], flags: CompareFlags) =>
    sources.length > 1
      ? benchmark({ sources, tests }, flags, registry)
      : compare(sources[0], flags, registry),
  );
}
