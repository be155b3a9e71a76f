import type { Command } from 'commander';
import { InputError } from '../../../app/core/errors.ts';
import { formatCount } from '../../../app/core/format.ts';
import { LEARNERS } from '../../../app/learners/registry.ts';
import { resultsTable } from '../../../app/reports/table.ts';
import { smallestWithin, summariseRuns } from '../../../app/studies/comparison.ts';
import type { Experiment } from '../../../app/studies/experiment.ts';
import { conduct, expectFinished, planOutputs, workbenchOptionsOf } from '../conduct.ts';
import { toNumber } from '../numbers.ts';
import { type ExperimentFlags, withExperiment, withHeldOut } from '../flags.ts';
import { configOf, learnersOf } from '../settings.ts';
import { withWorkbench } from '../shell.ts';
import { print, tabulate, warn, warningsSoFar } from '../terminal.ts';
import { tuningTables } from '../tuning.ts';

interface CompareFlags extends ExperimentFlags {
  learners: string;
  repeats?: number;
  budgets?: number[];
  within: number;
}

function report(experiment: Experiment, { json, within }: CompareFlags): void {
  const { runs, survey, tuning, config } = experiment;
  const results = summariseRuns(runs);
  const smallest = config.budgets.length ? smallestWithin(results, within) : undefined;
  const document = {
    results: results.map((result) => ({
      learner: result.learner.name,
      budget: result.budget,
      parameters: result.learner.parameters,
      kernel: result.kernel,
      repeats: result.runs.length,
      mistakeRate: result.mistakeRate,
      testError: result.testError,
      supportSize: result.supportSize,
      bytes: result.bytes,
      trainSeconds: result.trainSeconds,
      versusBest: result.versusBest,
      ...(config.tune && { tuning: tuning[result.variant].trials }),
    })),
    ...(smallest && { smallest: { learner: smallest.learner.name, budget: smallest.budget, within } }),
    majorityError: survey.majorityError,
    warnings: warningsSoFar(),
  };
  print(json, document, () => {
    const { header, rows } = resultsTable(experiment);
    const size = formatCount(smallest?.supportSize?.mean ?? 0);
    const verdict =
      smallest &&
      `The smallest within ${within} percentage points of the best: ${smallest.title}, with ${size} vectors.`;
    return [...tuningTables(tuning, runs), tabulate([header, ...rows], true), verdict ?? ''];
  });
}

function compare(data: string, flags: CompareFlags): Promise<void> {
  const writeOutputs = planOutputs(data, flags);
  if (flags.within < 0) throw new InputError('--within must be a number from 0.');
  if (flags.budgets && 'budget' in flags) warn(['--budget has no effect beside --budgets.']);
  const { repeats, budgets } = flags;
  const config = configOf(flags, {
    learners: learnersOf(flags.learners.split(','), flags),
    repeats,
    budgets,
  });
  return withWorkbench(workbenchOptionsOf(flags), async (workbench) => {
    workbench.services.pool.warmUp(config.learners.length * config.repeats);
    const experiment = await conduct(workbench, data, flags, config);
    // One learner's failure should not cost the others' results.
    if (experiment.status === 'finished') {
      report(experiment, flags);
      await writeOutputs(workbench, experiment);
    }
    expectFinished(experiment, flags);
  });
}

export function addCompare(program: Command): void {
  const command = program
    .command('compare <data>')
    .description('race learners on the same orders of the data')
    .requiredOption(
      '--learners <names>',
      'with commas between; NAME:PARAMETER=VALUE sets one learner’s own value',
    )
    .option('--repeats <count>', 'each with another shuffle (default: 1)', toNumber)
    .option('--budgets <list>', 'sweep over these budgets', (list) => list.split(',').map(toNumber))
    .option('--within <points>', 'in a sweep, name the smallest model this near the best', toNumber, 0.5);
  withExperiment(withHeldOut(command), LEARNERS).action(compare);
}
