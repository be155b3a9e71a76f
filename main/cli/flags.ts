// The options that commands share. The learners' own come from the registry.
import { type Command, Option } from 'commander';
import { flagOf } from '../../app/core/message.ts';
import { type Scale, scaleSchema } from '../../app/data/encoding.ts';
import { KERNEL_TYPES, type KernelType } from '../../app/engine/kernel.ts';
import type { LearnerDefinition } from '../../app/learners/kit/learner.ts';
import type { Parameter } from '../../app/learners/kit/parameters.ts';
import { findMetric, METRICS } from '../../app/metrics/registry.ts';
import type { Order } from '../../app/studies/config.ts';
import { type ChartFlags, withCharts } from './chart-flags.ts';
import { toNumber, toPositive } from './numbers.ts';
import { type ReadingFlags, toTestReading, withReading } from './reading-flags.ts';
import type { StreamFlags } from './stream-flags.ts';

export interface DecidingFlags {
  positive?: string;
  missCost?: number;
  threshold?: number;
}

export interface ExperimentFlags extends ReadingFlags, DecidingFlags, ChartFlags, StreamFlags {
  kernel?: KernelType;
  gamma?: number;
  degree?: number;
  coef0?: number;
  scale?: Scale;
  order?: Order;
  seed?: number;
  test?: string;
  testSheet?: string;
  testRead?: ReadingFlags;
  testShare?: number;
  testLast?: number;
  folds?: number;
  metric?: string;
  calibrate?: boolean;
  tune?: boolean;
  report?: string;
  plugin?: string[];
  workspace?: string;
  name?: string;
  threads?: number;
  memoryLimit?: number;
}

/** Each parameter once, with the learners that take it. */
export function parametersOf(
  learners: readonly LearnerDefinition[],
): Map<string, Parameter & { takers: string[] }> {
  const all = new Map<string, Parameter & { takers: string[] }>();
  for (const { name, parameters } of learners) {
    for (const [key, parameter] of Object.entries(parameters)) {
      const known = all.get(key) ?? { ...parameter, takers: [] };
      all.set(key, { ...known, takers: [...known.takers, name] });
    }
  }
  return all;
}

export function withHeldOut(command: Command): Command {
  const instead = (flags: string, help: string, others: string[]) =>
    new Option(flags, help).argParser(toNumber).conflicts(others);
  return command
    .option('--test <file>', 'score on this held-out data')
    .option('--test-sheet <sheet>', 'its sheet, if that is not the one of --sheet')
    .option(
      '--test-read <option=value>',
      'read it with another option than the data, such as header-row=3; may be repeated',
      toTestReading,
    )
    .addOption(instead('--test-share <share>', 'or hold out this share of each class', ['test']))
    .addOption(
      instead('--test-last <share>', 'or hold out the last rows, of data in time order', [
        'test',
        'testShare',
      ]),
    );
}

export function withFolds(command: Command): Command {
  const option = new Option('--folds <count>', 'or cross-validate, with stratified folds').argParser(
    toNumber,
  );
  return command.addOption(option.conflicts(['test', 'testShare', 'testLast']));
}

export function withPlugins(command: Command): Command {
  return command.option(
    '--plugin <file>',
    'load your own learners from this file; may be repeated',
    (file, earlier: string[] = []) => [...earlier, file],
  );
}

export function withTuning(command: Command): Command {
  return command.option('--tune', 'pick gamma and the parameters that are not given, on training rows');
}

export function withDeciding(command: Command): Command {
  return command
    .optionsGroup('Judging and deciding:')
    .option('--positive <class>', 'the class to find, of two (default: the rarer)')
    .option('--miss-cost <number>', 'a missed positive costs this many false alarms', toNumber)
    .option('--threshold <probability>', 'name the positive class from this probability on', toNumber);
}

export function withJudging(command: Command): Command {
  const names = METRICS.map(({ name }) => flagOf(name)).join(', ');
  return withDeciding(command)
    .option(
      '--metric <name>',
      `what ranks, tunes and sweeps: ${names} (default: ${METRICS[0].name})`,
      (name) => findMetric(name).name,
    )
    .option('--calibrate', 'let the model give probabilities');
}

/** The seed, and where and how the results go. */
export function withOutputs(command: Command): Command {
  return command
    .option('--seed <number>', 'for every random choice (default: 1)', toNumber)
    .option('--report <file>', 'write the results into an .html, .md, .tex or .csv file')
    .option('--workspace <file>', 'also record it in this workbench database')
    .option('--name <text>', 'its name there')
    .option('--threads <count>', 'runs at a time (default: the cores)', toPositive)
    .option('--memory-limit <MiB>', 'stop a run whose learner would hold more (default: 2048)', toPositive)
    .option('--json', 'print one JSON document');
}

export function withExperiment(command: Command, learners: readonly LearnerDefinition[]): Command {
  command.addOption(
    new Option('--order <order>', 'of the examples (default: shuffle)').choices(['shuffle', 'file']),
  );
  withOutputs(command)
    .optionsGroup('Kernel:')
    .addOption(new Option('--kernel <kernel>', '(default: gaussian)').choices(KERNEL_TYPES))
    .option('--gamma <number>', '(default: from the data)', toNumber)
    .option('--degree <number>', 'of the polynomial (default: 3)', toNumber)
    .option('--coef0 <number>', 'of the polynomial (default: 0)', toNumber)
    .addOption(
      new Option('--scale <scale>', 'of numeric features (default: auto)').choices(scaleSchema.options),
    )
    .optionsGroup('Learner parameters (`budgetron learners` explains them):');
  for (const [key, { kind, words, takers }] of parametersOf(learners)) {
    const option = new Option(`--${flagOf(key)} <${[kind, ...(words ?? [])].join('|')}>`, takers.join(', '));
    const parse = (text: string) => words?.find((word) => word === text.toLowerCase()) ?? toNumber(text);
    command.addOption(kind === 'number' ? option.argParser(parse) : option);
  }
  return withReading(withCharts(command));
}
