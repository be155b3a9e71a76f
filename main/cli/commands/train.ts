import type { Command } from 'commander';
import { InputError } from '../../../app/core/errors.ts';
import { formatCount } from '../../../app/core/format.ts';
import { flagOf } from '../../../app/core/message.ts';
import { isNumeric } from '../../../app/core/target.ts';
import { KERNELS, precisionOf } from '../../../app/engine/kernel.ts';
import { describeLearner, ownKernelOf } from '../../../app/learners/choice.ts';
import type { Registry } from '../../../app/learners/kit/learner.ts';
import { LEARNERS } from '../../../app/learners/registry.ts';
import { registryFor } from '../../../app/learners/sequences/registry.ts';
import { formatMetric } from '../../../app/metrics/metric.ts';
import { repeatMistakes, temporalKappa } from '../../../app/metrics/stream.ts';
import { thresholdOf } from '../../../app/models/decision.ts';
import { describeLot } from '../../../app/models/lot.ts';
import type { ModelSummary } from '../../../app/models/views.ts';
import { splitNotes } from '../../../app/reports/held-out.ts';
import { type ComparisonConfig, DEFAULT_COMPARISON } from '../../../app/studies/config.ts';
import type { Comparison, Experiment } from '../../../app/studies/experiment.ts';
import { harmWarnings, lotOf } from '../../../app/studies/lots/report.ts';
import { offeredBy } from '../../../app/studies/offered-settings.ts';
import { continuationConfig } from '../../../app/studies/kinds/comparison.ts';
import { describeSequences } from '../../../app/studies/sequences/settings.ts';
import type { Workbench } from '../../workbench/workbench.ts';
import { type ExperimentFlags, withHeldOut, withLearning } from '../flags.ts';
import {
  countAndShare,
  decisionLines,
  labelLine,
  metricLines,
  modelKeys,
  modelLines,
  testKeys,
} from '../report-lines.ts';
import { regretLines } from '../comparison.ts';
import { readOptionsOf } from '../reading-flags.ts';
import {
  expectFinished,
  logRounds,
  planOutputs,
  runExperiment,
  workbenchOptionsOf,
} from '../run-experiment.ts';
import { sequenceLines, sequenceSettings, withSequences } from '../sequences.ts';
import { configOf, heldOutOf, learnersOf, refuseChanges } from '../settings.ts';
import { checkReadable, fileOrigin, importTest, standardInput } from '../inputs.ts';
import { withWorkbench } from '../shell.ts';
import { print, tabulate, offerOnly, tell, warn, warningsSoFar } from '../terminal.ts';
import { tuningTables } from '../tuning.ts';

interface TrainFlags extends ExperimentFlags {
  learner?: string;
  newClasses?: boolean;
}

function streamLines({ config, runs: [{ metrics, examples }] }: Comparison): string[][] {
  const [repeats, kappa] = [repeatMistakes, temporalKappa].map(({ name }) => metrics[name] ?? null);
  return [
    ...(repeats === null ? [] : [['  repeating the last label', countAndShare(repeats, examples)]]),
    ...(kappa === null ? [] : [[temporalKappa.title, formatMetric(temporalKappa, kappa)]]),
    ...(config.labelShare < 1 ? [['Labels used', countAndShare(metrics.labelsUsed ?? 0, examples)]] : []),
  ];
}

/** Of sequences: the same learner's run that took them row by row. */
const twinOf = ({ runs }: Comparison) =>
  runs.find((run) => run.learner.rowByRow && !runs[0].learner.rowByRow);

function documentOf(experiment: Comparison) {
  const { runs, preflight, tuning, config } = experiment;
  const [{ learner, kernel, examples, metrics, mistakes, test, lot }] = runs;
  const [after, twin] = [test ?? lot?.scores?.after, twinOf(experiment)];
  return {
    ...modelKeys(experiment),
    parameters: learner.parameters,
    kernel,
    mistakes: isNumeric(preflight.head) ? null : mistakes,
    labelsUsed: metrics.labelsUsed ?? examples,
    ...(mistakes !== null && { online: metrics }),
    regret: runs[0].regret,
    ...(config.sequences && { sequence: preflight.split.sequence, passes: config.sequences.passes }),
    ...(twin && {
      rowByRow: { mistakes: twin.mistakes, online: twin.metrics, test: twin.test ?? undefined },
    }),
    ...(after && { test: testKeys(after, preflight.head) }),
    ...(lot?.scores && { before: testKeys(lot.scores.before, preflight.head) }),
    ...(lot && { lot: { outcome: lot.outcome, judgedOn: lot.scores?.on ?? null } }),
    ...(config.tune && { tuning: tuning[0].trials }),
    warnings: warningsSoFar(),
  };
}

function report(experiment: Comparison, flags: TrainFlags): void {
  const { label, classes, head } = experiment.preflight;
  const [run, twin] = [experiment.runs[0], twinOf(experiment)];
  const { learner, kernel, examples, metrics, mistakes, size, test, lot } = run;
  const settings = (values: [string, unknown][]) =>
    values.flatMap(([key, value]) => (value === null ? [] : `${flagOf(key)} ${String(value)}`));
  const { title, uses } = KERNELS[kernel.type];
  const lines = [
    ['Learner', [describeLearner(learner).title, ...settings(Object.entries(learner.parameters))].join(', ')],
    [
      'Kernel',
      ownKernelOf(learner, size) ??
        [title, ...settings(uses.map((key) => [key, kernel[key]])), ...precisionOf(kernel)].join(', '),
    ],
    labelLine(label, classes),
    ...(test || thresholdOf(head.decision) !== null ? decisionLines(head.decision, classes) : []),
    mistakes === null || isNumeric(head)
      ? ['Examples', formatCount(examples)]
      : ['Online mistakes', countAndShare(mistakes, examples)],
    ...(isNumeric(head) ? metricLines(metrics, 'Online') : []),
    ...(twin ? [['  row by row', countAndShare(twin.mistakes ?? 0, twin.examples)]] : []),
    ...streamLines(experiment),
    ...modelLines(run),
    ...(test && test.errorsAveraged !== null
      ? [['  without averaging', countAndShare(test.errorsLast, test.examples)]]
      : []),
    ...(twin?.test ? [['  row by row', countAndShare(twin.test.errors, twin.test.examples)]] : []),
    ...sequenceLines(test ?? {}, 'Wrong test sequences'),
    ...sequenceLines(twin?.test ?? {}, '  row by row'),
    ...metricLines(test?.metrics ?? {}, 'Test', test?.intervals),
  ];
  print(flags.json, documentOf(experiment), () => [
    ...(lot ? [describeLot(lotOf(lot))] : []),
    ...tuningTables(experiment),
    tabulate(lines),
    [describeSequences(experiment.config), ...splitNotes(experiment)].join(' ').trim(),
    ...regretLines(experiment),
  ]);
}

function fromPipe(
  workbench: Workbench,
  flags: TrainFlags,
  config: ComparisonConfig,
  model?: ModelSummary,
): Promise<Comparison> {
  const { tune, testShare, testLast, testCurve, regret } = flags;
  if ([tune, testShare, testLast, testCurve, regret].some((flag) => flag !== undefined)) {
    throw new InputError(
      '--tune, --test-share, --test-last, --test-curve and --regret read the data more than once, so they need a file, not a pipe.',
    );
  }
  offerOnly((key) => key !== 'tune' && offeredBy({ config, continues: model?.name })(key));
  if (flags.test) checkReadable(flags.test);
  const origin = standardInput();
  const request = { name: flags.name, model, task: 'Learning from standard input' };
  return workbench.experiments.trainOnPipe(
    { origin, options: readOptionsOf(flags), config: { ...config, test: { kind: 'none' } }, log: flags.log },
    request,
  );
}

/** A pipe's columns are known only once it has been read, so its test file comes afterwards. */
async function testAfterPipe(
  workbench: Workbench,
  flags: TrainFlags,
  { runs: [run] }: Experiment,
  earlier?: ModelSummary,
): Promise<void> {
  if (!flags.test || run.modelId === null) return;
  const { models } = workbench;
  const id = await importTest(workbench, flags.test, flags, { kind: 'model', id: run.modelId });
  warn(await models.testRun(run, run.modelId, id, 'Testing'));
  if (!earlier || !run.lot || !run.test) return;
  const { score, metrics, intervals } = await models.evaluate(earlier.id, { datasetId: id }, 'Testing');
  run.lot.scores = { on: 'test', before: { ...score, metrics, intervals }, after: run.test };
  warn(harmWarnings(run.lot.scores));
}

function train(data: string, flags: TrainFlags, usual: Registry): Promise<void> {
  const defaults = { ...DEFAULT_COMPARISON, ...(!flags.resume && sequenceSettings(data, flags)) };
  const registry = registryFor(defaults, usual);
  if (flags.newClasses && flags.resume === undefined) warn(['--new-classes has no effect without --resume.']);
  const writeOutputs = planOutputs(data, flags);
  const learners = learnersOf([flags.learner ?? registry[0].name], flags.resume ? {} : flags, registry);
  const fresh = configOf<ComparisonConfig>(
    defaults,
    flags.resume
      ? { ...flags, gamma: undefined, degree: undefined, coef0: undefined, lowPrecision: undefined }
      : flags,
    { learners, test: heldOutOf(flags) },
    registry,
  );

  async function learn(workbench: Workbench, model?: ModelSummary): Promise<void> {
    if (model) refuseChanges(flags, model, registry);
    const { passes } = sequenceSettings(data, flags, model).sequences ?? {};
    const config = model
      ? {
          ...continuationConfig(model, { ...fresh, newClasses: flags.newClasses, passes }),
          ...(fresh.regret && { regret: true }),
        }
      : fresh;
    // Sequences may be gone through again, so a pipe of them is read to its end first.
    const isPipe = data === '-' && !config.sequences;
    const experiment = isPipe
      ? await fromPipe(workbench, flags, config, model)
      : await runExperiment(workbench, data, flags, config, model);
    warn([experiment.preflight, experiment.runs[0]].flatMap(({ warnings }) => warnings));
    const [{ modelId, examples, status }] = experiment.runs;
    if (flags.save !== undefined && modelId !== null) {
      (await workbench.models.export(modelId, 'budgetron', flags.save)).notes.forEach(tell);
      if (status !== 'finished') tell(`Saved the model as it stood after ${formatCount(examples)} examples.`);
    }
    expectFinished(experiment, flags);
    if (isPipe) await testAfterPipe(workbench, flags, experiment, model);
    report(experiment, flags);
    await writeOutputs(workbench, experiment);
    // A pipe's rounds cannot be played again, so they were logged as they came.
    if (!isPipe) await logRounds(workbench, experiment, flags, model);
  }

  return withWorkbench(workbenchOptionsOf(flags), async (workbench) => {
    if (flags.resume === undefined) return learn(workbench);
    // A model that goes on is in the workspace only meanwhile: the run ends in a model of its own.
    const model = await workbench.models.open(fileOrigin(flags.resume));
    await learn(workbench, model).finally(() => workbench.models.delete(model.id));
  });
}

export function addTrain(program: Command, registry: Registry): void {
  const command = program
    .command('train <data>')
    .description('train one learner on a file, or on standard input until it ends or you press Ctrl-C')
    .option('--learner <name>', `one that \`budgetron learners\` lists (default: ${LEARNERS[0].name})`)
    .option('--save <model>', 'write the model file')
    .option('--resume <model>', 'go on training the model in this file')
    .option(
      '--new-classes',
      'with --resume, take labels that look like the model’s own spelled anew as new classes',
    );
  withSequences(withLearning(withHeldOut(command), registry));
  command.action((data: string, flags: TrainFlags) => train(data, flags, registry));
}
