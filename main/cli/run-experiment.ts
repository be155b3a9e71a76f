// What train, compare and incremental share: reading the data, running the experiment, and writing its files.
import { PANELS } from '../../app/charts/panels.ts';
import { fromFailure } from '../../app/core/errors.ts';
import { spell } from '../../app/core/message.ts';
import type { ReadOptions } from '../../app/data/dataset.ts';
import type { ModelSummary } from '../../app/models/views.ts';
import type { Config, HeldOut } from '../../app/studies/config.ts';
import { type Experiment, type ExperimentOf, type Kind, warningsOf } from '../../app/studies/experiment.ts';
import { remarksOf } from '../../app/studies/remarks.ts';
import { checkWritable } from '../disk.ts';
import type { DataOrigin, Like } from '../origins.ts';
import type { Workbench } from '../workbench/workbench.ts';
import { planChart } from './chart-flags.ts';
import { extensionOf } from './extension.ts';
import type { ExperimentFlags } from './flags.ts';
import { readOptionsOf } from './reading-flags.ts';
import { originOf, type ShellOptions } from './shell.ts';
import { warn } from './terminal.ts';

const REPORT_FORMATS = {
  html: 'report',
  md: 'table-markdown',
  tex: 'table-latex',
  csv: 'table-csv',
} as const;

/** Checks the files to be written now, so that no long run ends in a typing error. Gives what writes them. */
export function planOutputs(
  data: string | string[],
  flags: ExperimentFlags & { save?: string },
  kind: Kind = 'comparison',
) {
  const { chart, report, log } = flags;
  const others = [data, flags.test, flags.workspace, flags.save].flat();
  const drawChart = planChart(flags, PANELS[kind], others);
  const reportExtension = report && extensionOf('--report', report, ['html', 'md', 'tex', 'csv']);
  if (report) checkWritable(report, others);
  if (log) checkWritable(log, [...others, chart, report]);
  return async (workbench: Workbench, experiment: Experiment, startedFrom?: ModelSummary): Promise<void> => {
    const { exports } = workbench;
    if (drawChart) {
      const { figuresOf } = await import('../../app/charts/figures.ts');
      await drawChart(workbench, (panels) => figuresOf(experiment, panels));
    }
    if (reportExtension) await exports.experiment(experiment, REPORT_FORMATS[reportExtension], report);
    if (log && experiment.kind === 'comparison')
      await exports.rounds(experiment, log, 'Logging the rounds', startedFrom?.id);
  };
}

export function workbenchOptionsOf(
  { workspace, threads, memoryLimit, plugin }: ExperimentFlags,
  needsModel = false,
): ShellOptions {
  return {
    file: workspace,
    plugins: plugin,
    threads: threads && Math.ceil(threads),
    memoryLimitMiB: memoryLimit,
    keepModels: needsModel || workspace !== undefined,
  };
}

export async function importOrigin(
  workbench: Workbench,
  origin: DataOrigin,
  options: ReadOptions,
  like: Like,
) {
  const task = `Reading ${origin.name}`;
  const dataset = await workbench.datasets.import(origin, { options, like, reuse: true, task });
  warn(dataset.description.warnings.map((warning) => `${origin.name}: ${warning}`));
  return dataset.id;
}

/** Held-out data is read in the training file's dialect, and takes its label and types from `like`. */
export function importTest(workbench: Workbench, file: string, flags: ExperimentFlags, like: Like) {
  const origin = originOf(file);
  const dialect = {
    ...flags,
    label: undefined,
    type: undefined,
    sheet: flags.testSheet ?? flags.sheet,
    ...flags.testRead,
  };
  return importOrigin(workbench, origin, origin.kind === 'sample' ? {} : readOptionsOf(dialect), like);
}

/** The experiment, once it has stopped. If it cannot start, the workspace is left as it was. */
export async function runExperiment<Own extends Config>(
  workbench: Workbench,
  data: string,
  flags: ExperimentFlags,
  config: Own,
  model?: ModelSummary,
): Promise<ExperimentOf<Own['kind']>> {
  const { datasets, experiments } = workbench;
  const earlier = new Set(datasets.list().map(({ id }) => id));
  const modelLike: Like = model && { kind: 'model', id: model.id };
  const datasetId = await importOrigin(workbench, originOf(data), readOptionsOf(flags), modelLike);
  let testId: number | undefined;
  let started: Experiment;
  try {
    if (flags.test !== undefined)
      testId = await importTest(
        workbench,
        flags.test,
        flags,
        modelLike ?? { kind: 'dataset', id: datasetId },
      );
    const test: HeldOut = testId ? { kind: 'dataset', datasetId: testId } : config.test;
    started = await experiments.start(
      { ...config, datasetId, test },
      { name: flags.name, model, task: 'Preparing' },
    );
  } catch (error) {
    for (const id of [datasetId, testId]) if (id && !earlier.has(id)) datasets.deleteIfUnused(id);
    throw error;
  }
  warn(started.survey.warnings);
  const experiment = await experiments.outcome(started.id);
  warn(
    experiment.runs.length === 1
      ? experiment.runs[0].warnings
      : remarksOf(experiment, warningsOf).map((remark) => spell(remark)),
  );
  return experiment as ExperimentOf<Own['kind']>;
}

/** Throws unless all of the work was done. */
export function expectFinished({ runs, failure, status }: Experiment, { workspace }: ExperimentFlags): void {
  const cause = failure ?? runs.find((run) => run.failure)?.failure;
  if (cause) throw fromFailure(cause);
  if (status === 'finished') return;
  throw new Error(
    `Interrupted.${workspace ? ` To go on, open the workbench with --workspace ${workspace}.` : ''}`,
  );
}
