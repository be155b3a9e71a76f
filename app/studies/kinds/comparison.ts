import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { flagOf, message } from '../../core/message.ts';
import { completeChoice, definitionOf, describeLearner } from '../../learners/choice.ts';
import type { Registry } from '../../learners/kit/learner.ts';
import { registryFor } from '../../learners/sequences/registry.ts';
import { isOnline } from '../../metrics/metric.ts';
import { findMetric } from '../../metrics/registry.ts';
import { asPath, type Flag, heldOutFlags, judgingFlags, kernelFlags, learnerFlags } from '../command.ts';
import {
  type ComparisonConfig,
  type Continuation,
  DEFAULT_COMPARISON,
  DEFAULT_STREAM,
  judgingShape,
  streamShape,
} from '../config.ts';
import { summariseRuns } from '../comparison.ts';
import { describeCovered } from '../coverage.ts';
import type { Comparison } from '../experiment.ts';
import { learnerCautions, variantsOf } from '../plan.ts';
import { NO_REGRET } from '../regret.ts';
import { checkSequenceSettings } from '../sequences/settings.ts';
import { checkFoldCount } from '../splits/splitter.ts';
import { settingTitle } from '../sweep.ts';
import type { LearnerAndKernel } from '../trainers/trainer.ts';
import type { ExperimentKind, PlannedRun } from './kind.ts';

const foldsOf = ({ test }: ComparisonConfig) => (test.kind === 'folds' ? test.folds : null);

/** Every learner's first repeat comes before any second one, so that the charts fill evenly. */
function runsOf(config: ComparisonConfig, usual: Registry): PlannedRun[] {
  const [folds, registry] = [foldsOf(config), registryFor(config, usual)];
  const variants = variantsOf(config, registry).map((choice) => completeChoice(choice, registry));
  return Array.from({ length: config.repeats * (folds ?? 1) }, (_, turn) => {
    const split = { repeat: Math.floor(turn / (folds ?? 1)), fold: folds && turn % folds };
    return variants.flatMap((learner, variant) => {
      const { ignoresOrder } = definitionOf(learner, registry);
      // A repeat of a cross-validation has other folds, which matter to every learner.
      return ignoresOrder && split.repeat > 0 && !folds ? [] : { variant, learner, ...split };
    });
  }).flat();
}

function checkMetric(config: ComparisonConfig, variants: number): void {
  const metric = findMetric(config.metric);
  if (metric.needs?.({ classes: 2 }) === 'missCost' && config.missCost === null) {
    throw new InputError(
      message`To judge by cost, say what a miss costs with ${{ setting: 'missCost' }}.`,
      'missCost',
    );
  }
  if (!isOnline(metric) && config.test.kind === 'none' && variants > 1) {
    throw new InputError(
      message`${metric.title} is measured on held-out rows. Give ${{ setting: 'test' }}, ${{ setting: 'testShare' }} or ${{ setting: 'folds' }}.`,
      'metric',
    );
  }
}

function checkTestCurve({ testCurve, test }: ComparisonConfig): void {
  if (!testCurve || test.kind !== 'none') return;
  throw new InputError(
    message`${{ setting: 'testCurve' }} needs held-out rows. Give ${{ setting: 'test' }}, ${{ setting: 'testShare' }} or ${{ setting: 'testLast' }}.`,
    'testCurve',
  );
}

function streamFlags(config: ComparisonConfig): Flag[] {
  const { passes = 1 } = config.sequences ?? {};
  const flags = (['delay', 'labelShare', 'testCurve'] as const).map((key): Flag => [
    flagOf(key),
    config[key] !== DEFAULT_STREAM[key] && config[key],
  ]);
  return [...flags, ['regret', config.regret ?? false], ['passes', passes > 1 && passes]];
}

function sweepTitle({ sweep, budgets }: ComparisonConfig): string | null {
  if (sweep) return `${settingTitle(sweep.name)} sweep`;
  return budgets.length ? 'Budget sweep' : null;
}

export const comparisonKind: ExperimentKind<ComparisonConfig> = {
  title(config) {
    const title = sweepTitle(config) ?? 'Comparison';
    return config.tune ? `Tuned ${title[0].toLowerCase()}${title.slice(1)}` : title;
  },
  outline: ({ learners }) => learners.map((choice) => describeLearner(choice).title).join(', '),
  defaultName(config, data) {
    const sweep = sweepTitle(config);
    if (sweep) return `${sweep} on ${data}`;
    const titles = config.learners.map((choice) => describeLearner(choice).title);
    return `${titles.length > 2 ? `${titles.length} learners` : titles.join(' and ')} on ${data}`;
  },
  cautions(config, registry) {
    const variants = variantsOf(config, registry);
    if (config.sequences) checkSequenceSettings(config);
    checkMetric(config, variants.length);
    checkTestCurve(config);
    const own = registryFor(config, registry);
    const isIdle = config.regret && variants.every((choice) => definitionOf(choice, own).isBatch);
    return [...learnerCautions(variants, config.kernel, own), ...(isIdle ? [NO_REGRET] : [])];
  },
  checkData: (config, { rows }, rule) => checkFoldCount(rows, foldsOf(config) ?? 0, rule),
  judging: (config) => config,
  tunesGamma: ({ tune, kernel }) => tune && kernel.gamma === null,
  runs: runsOf,
  describeSpread(config, covered) {
    const { repeats, test, order } = config;
    const folds = foldsOf(config);
    const planned = repeats * (folds ?? 1);
    if (planned === 1 || covered?.length === 0) return '';
    const count = describeCovered(covered ?? [planned], planned);
    if (folds) return `mean ± sd over ${count} folds${repeats > 1 ? ` (${repeats} draws of ${folds})` : ''}`;
    const varied = order === 'file' ? 'seeds' : 'shuffles';
    return `mean ± sd over ${count} ${varied}${test.kind === 'none' ? '' : ' of one split'}`;
  },
  // A learner that ignores the order runs once, and has no spread.
  covered: (experiment: Comparison) =>
    summariseRuns(experiment).flatMap(({ runs, counted }) => (runs.length > 1 && counted.length) || []),
  command(config, sources, registry) {
    const shared = [...heldOutFlags(config.test, sources), ...judgingFlags(config), ...streamFlags(config)];
    if (sources.model !== null)
      return {
        name: 'train',
        flags: [['resume', asPath(sources.model)], ['new-classes', config.newClasses ?? false], ...shared],
      };
    const { list, flags } = learnerFlags(config.learners, registryFor(config, registry));
    return {
      name: 'compare',
      flags: [
        ['learners', list],
        ['budgets', config.budgets.join(',') || null],
        ['sweep', config.sweep && `${flagOf(config.sweep.name)}=${config.sweep.values.join(',')}`],
        ...flags,
        ...kernelFlags(config),
        ...shared,
        ['no-row-by-row', config.sequences?.rowByRow === false],
        ['repeats', config.repeats > 1 && config.repeats],
        ['tune', config.tune],
      ],
    };
  },
  findings: { tuning: [] },
};

/** The settings for a model that goes on training. */
export function continuationConfig(
  { learner, kernel, sequence }: LearnerAndKernel & { sequence?: string },
  asked: Continuation,
): ComparisonConfig {
  const { test, splitBy, order, seed, newClasses } = asked;
  if (test.kind === 'folds')
    throw new InputError('A model that goes on training cannot be cross-validated.', 'test');
  const chosen = z.object({ ...judgingShape, ...streamShape }).parse(asked);
  return {
    ...DEFAULT_COMPARISON,
    ...chosen,
    learners: [learner],
    kernel,
    test,
    splitBy,
    order,
    seed,
    ...(newClasses && { newClasses }),
    ...(sequence && { sequences: { passes: asked.passes ?? 1, rowByRow: false } }),
  };
}
