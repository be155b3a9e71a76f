import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import { isText } from '../../data/columns/text.ts';
import type { Encoding } from '../../data/encoding.ts';
import { counted, quote } from '../../data/wording.ts';
import { budgetOf, completeChoice } from '../../learners/choice.ts';
import { fit } from '../../learners/fit.ts';
import type { Head } from '../../models/head.ts';
import { type Flag, heldOutFlags, judgingFlags } from '../command.ts';
import { DEFAULT_JUDGING, type FitConfig } from '../config.ts';
import type { Preflight } from '../experiment.ts';
import { checkColumns, encodingForFit } from '../fit/encoding.ts';
import { noFindings, type SizePoint } from '../fit/findings.ts';
import { findLeaks, leftOutColumns } from '../fit/leaks.ts';
import type { FitSettings } from '../fit/problem.ts';
import { leastSize } from '../fit/sized.ts';
import { smallestSize } from '../fit/sizes.ts';
import { checkFoldCount } from '../splits/splitter.ts';
import type { ExperimentKind } from './kind.ts';

const FEWEST_ROWS = 10;
/** Beyond this, the Hessian with which a fitted model goes on takes gigabytes. */
const LARGEST_BUDGET = 10_000;

const fitBudget = ({ learners }: Pick<FitConfig, 'learners'>) =>
  budgetOf(completeChoice(learners[0], [fit])) ?? 0;

export function fitSettings(config: FitConfig, { head }: Preflight, encoding: Encoding): FitSettings {
  return { encoding, head, budget: fitBudget(config), seed: config.seed };
}

/** The one that was asked for or, of several, the one that has been chosen. */
export function fitSize(
  { sizes, within }: FitConfig,
  points: readonly SizePoint[] | undefined,
  head: Head,
): number | undefined {
  return points?.length === sizes.length && sizes.length > 1
    ? smallestSize(points, within, head).size
    : sizes.at(0);
}

export const fitKind: ExperimentKind<FitConfig> = {
  title: () => 'Fit',
  outline: (config) =>
    `Up to ${config.sizes.length ? counted(Math.max(...config.sizes), 'byte') : counted(fitBudget(config), 'vector')}${config.without.length ? `, without ${counted(config.without.length, 'column')}` : ''}`,
  defaultName: ({ without }, data) =>
    `Fit on ${data}${without.length ? ` without ${counted(without.length, 'column')}` : ''}`,
  cautions(config) {
    if (config.learners.length !== 1 || config.learners[0].name !== fit.name)
      throw new InputError('A fit takes one learner, fit.', 'learners');
    if (config.sizes.length && config.learners[0].parameters.budget)
      throw new InputError('Give the budget in vectors or the size in bytes, and not both.', 'size');
    if (fitBudget(config) > LARGEST_BUDGET)
      throw new InputError(`A fit takes a budget of up to ${counted(LARGEST_BUDGET, 'vector')}.`, 'budget');
    return [];
  },
  checkData({ test }, { rows }, rule) {
    if (test.kind === 'folds') checkFoldCount(rows, test.folds, rule);
    if (rows >= FEWEST_ROWS) return;
    throw new InputError(
      `A fit needs ${FEWEST_ROWS} rows or more to choose its settings on, and the data has ${rows}.`,
      'datasetId',
    );
  },
  leaks(config, rows) {
    checkColumns(rows, config);
    return findLeaks(rows, config);
  },
  encode: ({ without, sizes }, rows, leaks) =>
    encodingForFit(rows, leftOutColumns(without, leaks), sizes.length > 0),
  checkModel({ sizes }, encoding, head) {
    const text = sizes.length ? encoding.columns.find(isText) : undefined;
    if (text) {
      throw new InputError(
        message`A size counts the data of the C export, which cannot read the free text in ${quote(text.name)}. Limit the vectors with ${{ setting: 'budget' }} instead, or leave the column out with ${{ setting: 'without', value: text.name }}.`,
        'size',
      );
    }
    const [smallest, least] = [Math.min(...sizes), sizes.length ? leastSize({ encoding, head }) : 0];
    if (smallest >= least) return;
    throw new InputError(
      `No model of this data fits in ${counted(smallest, 'byte')}. The least that can be met is ${counted(least, 'byte')}.`,
      'size',
    );
  },
  judging({ positive, missCost, threshold, interval }, target) {
    return { ...DEFAULT_JUDGING, positive, missCost, threshold, interval, calibrate: target !== 'number' };
  },
  tunesGamma: () => true,
  runs: ({ learners }) => [
    { variant: 0, repeat: 0, fold: null, learner: completeChoice(learners[0], [fit]) },
  ],
  describeSpread: () => '',
  command: (config, sources) => ({
    name: 'fit',
    flags: [
      ['budget', config.learners[0].parameters.budget],
      ['size', config.sizes.length > 0 && config.sizes.join()],
      ['within', config.sizes.length > 1 && config.within],
      ...config.without.map((column): Flag => ['without', column]),
      ...config.with.map((column): Flag => ['with', column]),
      ...heldOutFlags(config.test, sources),
      ...judgingFlags({ ...DEFAULT_JUDGING, ...config, calibrate: false }),
    ],
  }),
  findings: { fit: noFindings() },
};
