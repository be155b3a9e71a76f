import type { Command } from 'commander';
import { counted } from '../../../app/data/wording.ts';
import { KERNELS } from '../../../app/engine/kernel.ts';
import { InputError } from '../../../app/core/errors.ts';
import { formatBytes, formatCount, formatPercent, formatSeconds } from '../../../app/core/format.ts';
import { flagOf } from '../../../app/core/message.ts';
import { findLearner } from '../../../app/learners/choice.ts';
import { LEARNERS } from '../../../app/learners/registry.ts';
import type { ModelSummary } from '../../../app/models/views.ts';
import type { Config } from '../../../app/studies/config.ts';
import type { Experiment } from '../../../app/studies/experiment.ts';
import { checkWritable } from '../../disk.ts';
import { continuing } from '../../workbench/drafts.ts';
import { recordTest, trainOnPipe } from '../../workbench/pipe.ts';
import type { Workbench } from '../../workbench/workbench.ts';
import { conduct, expectFinished, importTest, planOutputs, workbenchOptionsOf } from '../conduct.ts';
import { readOptionsOf } from '../reading-flags.ts';
import { type ExperimentFlags, withExperiment, withHeldOut } from '../flags.ts';
import { configOf, learnersOf, refuseChanges } from '../settings.ts';
import { checkReadable, fileOrigin, standardInput, withWorkbench } from '../shell.ts';
import { print, tabulate, tell, warn, warningsSoFar } from '../terminal.ts';
import { tuningTables } from '../tuning.ts';

interface TrainFlags extends ExperimentFlags {
  learner?: string;
  save?: string;
  resume?: string;
}

function report({ runs: [run], survey, tuning }: Experiment, flags: TrainFlags): void {
  const { learner, kernel, examples, mistakes, size, bytes, trainSeconds, test } = run;
  const document = {
    ...{ learner: learner.name, parameters: learner.parameters, kernel, classes: survey.classes },
    ...{ examples, mistakes, supportSize: size, bytes, trainSeconds },
    ...(test && { test }),
    ...(flags.tune && { tuning: tuning[0].trials }),
    warnings: warningsSoFar(),
  };
  const share = (count: number, of: number) =>
    `${formatCount(count)} of ${formatCount(of)} (${formatPercent(count / of)})`;
  const settings = (values: [string, unknown][]) =>
    values.flatMap(([key, value]) => (value === null ? [] : `${flagOf(key)} ${String(value)}`));
  const { title, uses } = KERNELS[kernel.type];
  const lines = [
    [
      'Learner',
      [findLearner(learner.name).title, ...settings(Object.entries(learner.parameters))].join(', '),
    ],
    ['Kernel', [title, ...settings(uses.map((key) => [key, kernel[key]]))].join(', ')],
    mistakes === null ? ['Examples', formatCount(examples)] : ['Online mistakes', share(mistakes, examples)],
    ['Size', `${counted(size, 'vector')}, ${formatBytes(bytes)}`],
    ['Training time', formatSeconds(trainSeconds)],
    ...(test ? [['Test errors', share(test.errors, test.examples)]] : []),
    ...(test && test.errorsAveraged !== null
      ? [['  without averaging', share(test.errorsLast, test.examples)]]
      : []),
  ];
  print(flags.json, document, () => [...tuningTables(tuning, [run]), tabulate(lines)]);
}

function fromPipe(
  workbench: Workbench,
  flags: TrainFlags,
  config: Config,
  model?: ModelSummary,
): Promise<Experiment> {
  if (flags.tune || flags.testShare !== undefined) {
    throw new InputError(
      '--tune and --test-share read the data more than once, so they need a file, not a pipe.',
    );
  }
  if (flags.test) checkReadable(flags.test);
  const origin = standardInput();
  const request = { name: flags.name, model, task: 'Learning from standard input' };
  return trainOnPipe(workbench.services, { origin, options: readOptionsOf(flags), config }, request);
}

/** A pipe's columns are known only once it has been read, so its test file comes afterwards. */
async function testAfterPipe(
  workbench: Workbench,
  flags: TrainFlags,
  { runs: [run] }: Experiment,
): Promise<void> {
  if (!flags.test || run.modelId === null) return;
  const id = await importTest(workbench, flags.test, flags, { kind: 'model', id: run.modelId });
  const { score, warnings } = await workbench.models.ask(
    'evaluate',
    run.modelId,
    { datasetId: id },
    'Testing',
  );
  warn(warnings);
  recordTest(workbench.services, run, score);
}

/** A model that goes on is in the workspace only meanwhile: the run ends in a model of its own. */
async function learn(
  workbench: Workbench,
  data: string,
  flags: TrainFlags,
  fresh: Config,
): Promise<Experiment> {
  const model =
    flags.resume === undefined ? undefined : await workbench.models.open(fileOrigin(flags.resume));
  try {
    if (model) refuseChanges(flags, model);
    const config = model ? continuing(model, fresh) : fresh;
    if (data === '-') return await fromPipe(workbench, flags, config, model);
    return await conduct(workbench, data, flags, config, model);
  } finally {
    if (model) workbench.models.delete(model.id);
  }
}

function train(data: string, flags: TrainFlags): Promise<void> {
  const writeOutputs = planOutputs(data, flags);
  if (flags.save !== undefined) checkWritable(flags.save, [data, flags.test, flags.workspace]);
  const learners = learnersOf([flags.learner ?? LEARNERS[0].name], flags.resume ? {} : flags);
  const fresh = configOf(
    flags.resume ? { ...flags, gamma: undefined, degree: undefined, coef0: undefined } : flags,
    { learners },
  );

  return withWorkbench(workbenchOptionsOf(flags, flags.save !== undefined), async (workbench) => {
    const experiment = await learn(workbench, data, flags, fresh);
    warn([...experiment.survey.warnings, ...experiment.runs[0].warnings]);
    const [{ modelId, examples, status }] = experiment.runs;
    if (flags.save !== undefined && modelId !== null) {
      await workbench.models.export(modelId, 'budgetron', flags.save);
      if (status !== 'finished') tell(`Saved the model as it stood after ${formatCount(examples)} examples.`);
    }
    expectFinished(experiment, flags);
    if (data === '-') await testAfterPipe(workbench, flags, experiment);
    report(experiment, flags);
    await writeOutputs(workbench, experiment);
  });
}

export function addTrain(program: Command): void {
  const command = program
    .command('train <data>')
    .description('train one learner; with - as the data, on standard input until it ends or Ctrl-C')
    .option('--learner <name>', `(default: ${LEARNERS[0].name})`)
    .option('--save <model>', 'write the model file')
    .option('--resume <model>', 'go on from a model file');
  withExperiment(withHeldOut(command), LEARNERS).action(train);
}
