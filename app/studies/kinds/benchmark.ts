import { InputError } from '../../core/errors.ts';
import { counted } from '../../data/wording.ts';
import type { BenchmarkConfig, ComparisonConfig, HeldOut } from '../config.ts';
import { comparisonKind } from './comparison.ts';
import type { ExperimentKind } from './kind.ts';

/** The comparison on each of its data sets. */
export function comparisonsOf({ moreData, ...settings }: BenchmarkConfig): ComparisonConfig[] {
  const first: ComparisonConfig = { ...settings, kind: 'comparison' };
  const others = moreData.map(({ datasetId, testId }): ComparisonConfig => {
    if ((testId !== null) !== (first.test.kind === 'dataset')) {
      throw new InputError('Either each data set has a test set of its own, or none has.', 'moreData');
    }
    const test: HeldOut = testId === null ? first.test : { kind: 'dataset', datasetId: testId };
    return { ...first, datasetId, test };
  });
  return [first, ...others];
}

/** One command for all the comparisons where they differ in their files alone, and otherwise a line for each. */
export function joinCommands(commands: string[]): string {
  const parts = commands.map((command) => {
    const [program, verb, data, ...flags] = command.match(/(?:\\.|'[^']*'|\S)+/g) ?? [];
    const test = flags.includes('--test') ? flags.splice(flags.indexOf('--test'), 2) : [];
    return { start: [program, verb], data, test, flags: flags.join(' ') };
  });
  const [{ start, flags }] = parts;
  if (parts.some((part) => part.flags !== flags)) return commands.join('\n');
  return [...start, ...parts.map(({ data }) => data), ...parts.flatMap(({ test }) => test), flags].join(' ');
}

/** The first data set's comparison, whose settings all the others share. */
export const firstComparison = (config: BenchmarkConfig) => comparisonsOf(config)[0];

/** Each data set has a comparison, which has the runs. What is asked of a single data set is answered for the first. */
export const benchmarkKind: ExperimentKind<BenchmarkConfig> = {
  title: () => 'Benchmark',
  outline: (config) => comparisonKind.outline(firstComparison(config)),
  describeData: ({ moreData }) => counted(moreData.length + 1, 'data set'),
  defaultName: (config, data) => comparisonKind.defaultName(firstComparison(config), data),
  cautions: (config, registry) => comparisonKind.cautions(firstComparison(config), registry),
  checkData: (config, description) => comparisonKind.checkData(firstComparison(config), description),
  judging: (config) => config,
  tunesGamma: (config) => comparisonKind.tunesGamma(firstComparison(config)),
  runs: () => [],
  describeSpread: (config) => comparisonKind.describeSpread(firstComparison(config)),
  command: (config, sources, registry) => comparisonKind.command(firstComparison(config), sources, registry),
  findings: { titles: [], parts: [] },
};
