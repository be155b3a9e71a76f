// The options that commands share. The learners' own come from the registry.
import { type Command, Option } from 'commander';
import { flagOf } from '../../app/core/message.ts';
import { type Scale, scaleSchema } from '../../app/data/encoding.ts';
import { KERNEL_TYPES, type KernelType } from '../../app/engine/kernel.ts';
import type { Registry } from '../../app/learners/kit/learner.ts';
import type { Parameter } from '../../app/learners/kit/parameters.ts';
import { findMetric, METRICS } from '../../app/metrics/registry.ts';
import { type ChartFlags, withCharts } from './chart-flags.ts';
import { toNumber, toPositive, withIntervalShare } from './numbers.ts';
import { type ReadingFlags, toTestReading, withReading } from './reading-flags.ts';

/** Those that the commands read. The others become settings of the same name in `configOf`. */
export interface ExperimentFlags extends ReadingFlags, ChartFlags {
  kernel?: KernelType;
  gamma?: number;
  degree?: number;
  coef0?: number;
  lowPrecision?: true;
  scale?: Scale;
  test?: string;
  testSheet?: string;
  testRead?: ReadingFlags;
  testShare?: number;
  testLast?: number;
  folds?: number;
  tune?: boolean;
  testCurve?: boolean;
  regret?: boolean;
  passes?: number;
  rowByRow?: boolean;
  log?: string;
  save?: string;
  resume?: string;
  report?: string;
  plugin?: string[];
  workspace?: string;
  name?: string;
  threads?: number;
  memoryLimit?: number;
}

/** The parser of an option that may be given several times. */
export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

/** Each parameter once, with the learners that take it. */
export function parametersOf(learners: Registry) {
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
    .option('--test <file>', 'test the model on this file, which it does not train on')
    .option('--test-sheet <sheet>', 'the test file’s sheet, if it differs from --sheet')
    .option(
      '--test-read <option=value>',
      'a reading option for the test file alone, such as header-row=3; may be repeated',
      toTestReading,
    )
    .addOption(
      instead('--test-share <share>', 'hold out this share of the rows to test on, such as 0.2', ['test']),
    )
    .addOption(
      instead('--test-last <share>', 'test on this share at the end of the file, for data in time order', [
        'test',
        'testShare',
      ]),
    );
}

export function withFolds(command: Command): Command {
  const option = new Option(
    '--folds <count>',
    'cross-validate: split the rows into this many parts, and test on each in turn',
  ).argParser(toNumber);
  return command.addOption(option.conflicts(['test', 'testShare', 'testLast']));
}

export function withPlugins(command: Command): Command {
  return command.option(
    '--plugin <file>',
    'load your own learners from this file; may be repeated',
    repeated,
  );
}

export function withDeciding(command: Command): Command {
  return withIntervalShare(command.optionsGroup('Judging and deciding:'))
    .option(
      '--positive <class>',
      'which of two classes you want to find (default: one called yes, true or 1, or else the rarer)',
    )
    .option('--miss-cost <number>', 'how many false alarms one missed positive is worth', toNumber)
    .option(
      '--threshold <probability>',
      'predict the positive class when its probability is at least this',
      toNumber,
    );
}

/** The split, the seed, and where and how the results go. */
export function withOutputs(command: Command): Command {
  return command
    .option(
      '--split-by <column>',
      'hold out the latest of its dates, or keep its groups whole; or none, or file-order (default: follows the data)',
    )
    .option('--seed <number>', 'the seed of every random choice (default: 1)', toNumber)
    .option('--report <file>', 'write the results into an .html, .md, .tex or .csv file')
    .option('--workspace <file>', 'also record the experiment in this workspace, for the window to open')
    .option('--name <text>', 'the experiment’s name in the workspace')
    .option('--threads <count>', 'how many threads to work on (default: the number of cores)', toPositive)
    .option('--memory-limit <MiB>', 'stop a run whose learner would hold more (default: 2048)', toPositive)
    .option('--json', 'print one JSON document');
}

export function withExperiment(command: Command, learners: Registry): Command {
  command.addOption(
    new Option(
      '--order <order>',
      'the order in which rows are learned (default: auto, which shuffles unless they are split by time)',
    ).choices(['auto', 'shuffle', 'file']),
  );
  withOutputs(command)
    .optionsGroup('Kernel:')
    .addOption(
      new Option(
        '--kernel <kernel>',
        'how the likeness of two examples is measured (default: gaussian)',
      ).choices(KERNEL_TYPES),
    )
    .option('--gamma <number>', 'a higher gamma fits finer detail (default: chosen from the data)', toNumber)
    .option('--degree <number>', 'the polynomial kernel’s degree (default: 3)', toNumber)
    .option('--coef0 <number>', 'the polynomial kernel’s constant term (default: 0)', toNumber)
    .option(
      '--low-precision',
      'round features finely, which makes the Gaussian kernel faster on wide, dense rows',
    )
    .addOption(
      new Option('--scale <scale>', 'how numeric features are scaled (default: auto)').choices(
        scaleSchema.options,
      ),
    )
    .optionsGroup('Learner parameters (`budgetron learners` explains them):');
  for (const [key, { kind, words, takers }] of parametersOf(learners)) {
    const option = new Option(
      `--${flagOf(key)} <${[kind, ...(words ?? [])].join('|')}>`,
      `for ${takers.join(', ')}`,
    );
    const parse = (text: string) => words?.find((word) => word === text.toLowerCase()) ?? toNumber(text);
    command.addOption(kind === 'number' ? option.argParser(parse) : option);
  }
  return withReading(withCharts(command));
}

/** What `train` and `compare` have in common. */
export function withLearning(command: Command, learners: Registry): Command {
  const metrics = METRICS.map(({ name }) => flagOf(name)).join(', ');
  command.option('--tune', 'use the training rows to pick gamma and the parameters that you did not give');
  return withDeciding(withExperiment(withPlugins(command), learners))
    .option(
      '--metric <name>',
      `the metric that judges learners and settings: ${metrics} (default: error, or rmse for a number)`,
      (name) => findMetric(name).name,
    )
    .option('--calibrate', 'let the model give probabilities')
    .optionsGroup('The stream:')
    .option('--delay <rounds>', 'each label arrives this many examples late', toNumber)
    .option('--label-share <share>', 'the learner asks for about this share of the labels', toNumber)
    .option('--test-curve', 'also measure the test error during training')
    .option('--regret', 'measure the regret against the batch solution, and give the mistake bound')
    .option('--log <file>', 'write a CSV row for every example that is predicted and learned');
}
