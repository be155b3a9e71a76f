import type { Command } from 'commander';
import { svm } from '../../../app/learners/svm.ts';
import { incrementalReporter } from '../../../app/reports/kinds/incremental.ts';
import { DEFAULT_INCREMENTAL, type IncrementalConfig } from '../../../app/studies/config.ts';
import { summariseStudy, verdictOf } from '../../../app/studies/incremental/summary.ts';
import { splitOf } from '../../../app/studies/splits/describe.ts';
import { type ExperimentFlags, withExperiment } from '../flags.ts';
import { toNumber } from '../numbers.ts';
import { expectFinished, planOutputs, runExperiment, workbenchOptionsOf } from '../run-experiment.ts';
import { configOf, learnersOf } from '../settings.ts';
import { withWorkbench } from '../shell.ts';
import { print, table, warn } from '../terminal.ts';

function incremental(data: string, flags: ExperimentFlags): Promise<void> {
  const writeOutputs = planOutputs(data, flags, 'incremental');
  const own = { learners: learnersOf([svm.name], flags, [svm]) };
  const config = configOf<IncrementalConfig>(DEFAULT_INCREMENTAL, flags, own, [svm]);
  return withWorkbench(workbenchOptionsOf(flags), async (workbench) => {
    const experiment = await runExperiment(workbench, data, flags, config);
    expectFinished(experiment, flags);
    const results = experiment.study?.folds.filter((fold) => fold !== null) ?? [];
    const minimality = experiment.study?.minimality;
    const { label, kernel, head } = experiment.preflight;
    const verdict = verdictOf(results, minimality, head.target);
    warn(incrementalReporter.warnings(experiment));
    const document = {
      label,
      target: head.target,
      split: splitOf(experiment),
      ...summariseStudy(results),
      minimality,
      verdict,
      kernel,
    };
    print(flags.json, document, () => [
      table(incrementalReporter.table(experiment)),
      [...verdict.sentences, document.split.reason].join('\n'),
    ]);
    await writeOutputs(workbench, experiment);
  });
}

export function addIncremental(program: Command): void {
  const command = program
    .command('incremental <data>')
    .description('study an SVM trained in chunks against one trained on everything')
    .option('--folds <count>', 'the number of cross-validation folds (default: 10)', toNumber)
    .option('--steps <count>', 'the number of chunks that the training rows come in (default: 10)', toNumber);
  withExperiment(command, [svm]).action(incremental);
}
