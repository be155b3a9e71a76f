// The command line that repeats an experiment.
import type { ReadOptions } from '../data/dataset.ts';
import { KERNELS } from '../engine/kernel.ts';
import { flagOf } from '../core/message.ts';
import { findLearner, type LearnerChoice } from '../learners/choice.ts';
import { type Config, DEFAULT_CONFIG } from './config.ts';

export interface Sources {
  data: { source: string; options: ReadOptions };
  test: string | null;
  /** The file of the model whose training goes on. */
  model: string | null;
}

type Flag = [name: string, value: string | number | boolean | null | undefined];

/** For a POSIX shell. */
function quote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

const asPath = (name: string) => (name.startsWith('-') && name !== '-' ? `./${name}` : name);

function readingFlags({ types = [], ...options }: ReadOptions): Flag[] {
  return [
    ...Object.entries(options).map(([key, value]): Flag => [flagOf(key), value === '\t' ? 'tab' : value]),
    ...types.map(({ column, type }): Flag => ['type', `${column}=${type}`]),
  ];
}

/** A parameter is a flag of its own where all learners that take it agree, and follows a learner's name where not. */
function learnerFlags(learners: LearnerChoice[]): { list: string; shared: Flag[] } {
  const shared = new Map<string, Flag[1]>();
  const specs = learners.map(({ name, parameters }) => {
    const own = Object.entries(parameters).filter(([key, value]) => {
      const takers = learners.filter((other) => key in findLearner(other.name).parameters);
      if (value === null) return false;
      if (takers.some((other) => other.parameters[key] !== value)) return true;
      shared.set(flagOf(key), value);
      return false;
    });
    return [name, ...own.map(([key, value]) => `${flagOf(key)}=${encodeURIComponent(String(value))}`)].join(
      ':',
    );
  });
  return { list: specs.join(','), shared: [...shared] };
}

export function commandOf(config: Config, { data, test, model }: Sources): string {
  const changed = (key: 'scale' | 'order' | 'seed' | 'repeats'): Flag => [
    key,
    config[key] !== DEFAULT_CONFIG[key] && config[key],
  ];
  const { kernel } = config;
  const { list, shared } = learnerFlags(config.learners);
  const settings: Flag[] = [
    ...shared,
    ['kernel', kernel.type !== DEFAULT_CONFIG.kernel.type && kernel.type],
    ...KERNELS[kernel.type].uses.map((key): Flag => [key, kernel[key]]),
    changed('scale'),
  ];
  const heldOut: Flag[] = [
    ['test', test && asPath(test)],
    ['test-share', config.test.kind === 'split' && config.test.share],
  ];
  const commands = {
    train: [['resume', model && asPath(model)], ...heldOut],
    incremental: [['folds', config.folds], ['steps', config.steps], ...settings],
    compare: [
      ['learners', list],
      ['budgets', config.budgets.join(',') || null],
      ...settings,
      ...heldOut,
      changed('repeats'),
      ['tune', config.tune],
    ],
  } satisfies Record<string, Flag[]>;
  const name = model ? 'train' : config.kind === 'incremental' ? 'incremental' : 'compare';
  const flags: Flag[] = [...commands[name], changed('order'), changed('seed'), ...readingFlags(data.options)];
  const words = flags.flatMap(([flag, value]) => {
    if (value === false || value === null || value === undefined) return [];
    return value === true ? [`--${flag}`] : [`--${flag}`, String(value)];
  });
  return ['budgetron', name, asPath(data.source), ...words].map(quote).join(' ');
}
