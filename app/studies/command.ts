// The command line that repeats an experiment.
import { flagOf } from '../core/message.ts';
import type { ReadOptions } from '../data/dataset.ts';
import { KERNELS } from '../engine/kernel.ts';
import { definitionOf, type LearnerChoice } from '../learners/choice.ts';
import type { Registry } from '../learners/kit/learner.ts';
import {
  DEFAULT_COMPARISON,
  DEFAULT_JUDGING,
  type HeldOut,
  type Judging,
  type SharedConfig,
} from './config.ts';

export interface Sources {
  data: { source: string; options: ReadOptions };
  test: string | null;
  /** The file of the model whose training goes on. */
  model: string | null;
}

export type Flag = [name: string, value: string | number | boolean | null | undefined];

/** For a POSIX shell. */
function quote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export const asPath = (name: string) => (name.startsWith('-') && name !== '-' ? `./${name}` : name);

function readingFlags({ types = [], ...options }: ReadOptions): Flag[] {
  return [
    ...Object.entries(options).map(([key, value]): Flag => [flagOf(key), value === '\t' ? 'tab' : value]),
    ...types.map(({ column, type }): Flag => ['type', `${column}=${type}`]),
  ];
}

/** A parameter is a flag of its own where all learners that take it agree, and follows a learner's name where not. */
export function learnerFlags(learners: LearnerChoice[], registry: Registry): { list: string; flags: Flag[] } {
  const shared = new Map<string, Flag[1]>();
  const specs = learners.map(({ name, parameters, gamma }) => {
    const own = Object.entries(parameters).filter(([key, value]) => {
      const takers = learners.filter((other) => key in definitionOf(other, registry).parameters);
      if (value === null) return false;
      if (takers.some((other) => other.parameters[key] !== value)) return true;
      shared.set(flagOf(key), value);
      return false;
    });
    if (gamma !== undefined) own.push(['gamma', gamma]);
    return [name, ...own.map(([key, value]) => `${flagOf(key)}=${encodeURIComponent(String(value))}`)].join(
      ':',
    );
  });
  return { list: specs.join(','), flags: [...shared] };
}

export function kernelFlags({ kernel, scale }: SharedConfig): Flag[] {
  return [
    ['kernel', kernel.type !== DEFAULT_COMPARISON.kernel.type && kernel.type],
    ...KERNELS[kernel.type].uses.map((key): Flag => [key, kernel[key]]),
    ['scale', scale !== DEFAULT_COMPARISON.scale && scale],
  ];
}

export function heldOutFlags(test: HeldOut, sources: Sources): Flag[] {
  return [
    ['test', sources.test && asPath(sources.test)],
    ['test-share', test.kind === 'split' && test.share],
    ['test-last', test.kind === 'last' && test.share],
    ['folds', test.kind === 'folds' && test.folds],
  ];
}

export function judgingFlags({ metric, calibrate, positive, missCost, threshold }: Judging): Flag[] {
  return [
    ['metric', metric !== DEFAULT_JUDGING.metric && flagOf(metric)],
    ['calibrate', calibrate],
    ['positive', positive],
    ['miss-cost', missCost],
    ['threshold', threshold],
  ];
}

/** A kind's own flags, between the data and the flags that every kind has. */
export function commandLine(name: string, own: Flag[], config: SharedConfig, { data }: Sources): string {
  const plugins = new Set(config.learners.flatMap(({ plugin }) => plugin?.file ?? []));
  const flags: Flag[] = [
    ...[...plugins].map((file): Flag => ['plugin', asPath(file)]),
    ...own,
    ...(['order', 'seed'] as const).map((key): Flag => [
      key,
      config[key] !== DEFAULT_COMPARISON[key] && config[key],
    ]),
    ...readingFlags(data.options),
  ];
  const words = flags.flatMap(([flag, value]) => {
    if (value === false || value === null || value === undefined) return [];
    return value === true ? [`--${flag}`] : [`--${flag}`, String(value)];
  });
  return ['budgetron', name, asPath(data.source), ...words].map(quote).join(' ');
}
