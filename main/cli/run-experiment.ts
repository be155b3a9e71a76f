// What the commands that train share: running the experiment, and writing its files.
import { PANELS } from '../../app/charts/panels.ts';
import { fromFailure } from '../../app/core/errors.ts';
import type { ModelSummary } from '../../app/models/views.ts';
import type { Config } from '../../app/studies/config.ts';
import type { Comparison, Experiment, ExperimentOf, Kind } from '../../app/studies/experiment.ts';
import { offeredBy } from '../../app/studies/offered-settings.ts';
import { remarksOf } from '../../app/studies/remarks.ts';
import { checkWritable } from '../disk.ts';
import type { Like } from '../origins.ts';
import type { Workbench } from '../workbench/workbench.ts';
import { planChart } from './chart-flags.ts';
import type { ExperimentFlags } from './flags.ts';
import { importData, importTest } from './inputs.ts';
import { checkOutput } from './output-file.ts';
import type { ShellOptions } from './shell.ts';
import { offerOnly, warn } from './terminal.ts';

const REPORT_FORMATS = {
  html: 'report',
  md: 'table-markdown',
  tex: 'table-latex',
  csv: 'table-csv',
} as const;

/** Checks the output paths now, so that no long run is lost to a typing error. Returns the function that writes them. */
export function planOutputs(data: string | string[], flags: ExperimentFlags, kind: Kind = 'comparison') {
  const { chart, report, log } = flags;
  const others = [data, flags.test, flags.workspace, flags.save, flags.resume].flat();
  const drawChart = planChart(flags, PANELS[kind], others);
  const reportExtension = report && checkOutput('--report', report, ['html', 'md', 'tex', 'csv'], others);
  if (log) checkWritable(log, [...others, chart, report]);
  if (flags.save !== undefined) checkWritable(flags.save, [data, flags.test, flags.workspace].flat());
  return async (workbench: Workbench, experiment: Experiment): Promise<void> => {
    if (drawChart) {
      const { figuresOf } = await import('../../app/charts/figures.ts');
      await drawChart(workbench, (panels) => figuresOf(experiment, panels));
    }
    if (reportExtension)
      await workbench.exportExperiment(
        { experiment, format: REPORT_FORMATS[reportExtension], file: report },
        'Writing the report',
      );
  };
}

/** Plays the rounds again, for --log. `model` is the one that went on training. */
export async function logRounds(
  { tasks }: Workbench,
  experiment: Comparison,
  { log: file }: ExperimentFlags,
  model?: ModelSummary,
): Promise<void> {
  if (file) await tasks.run('logRounds', { experiment, file, modelId: model?.id }, 'Logging the rounds');
}

export function workbenchOptionsOf(
  { workspace, threads, memoryLimit, plugin, save, report }: ExperimentFlags,
  kind?: Kind,
): ShellOptions {
  return {
    file: workspace,
    plugins: plugin,
    threads: threads && Math.ceil(threads),
    memoryLimitMiB: memoryLimit,
    keepModels: save !== undefined || workspace !== undefined || (kind === 'fit' && report !== undefined),
  };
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
  const datasetId = await importData(workbench, data, flags, modelLike);
  let testId: number | null = null;
  let started: Experiment;
  try {
    const like = modelLike ?? { kind: 'dataset', id: datasetId };
    if (flags.test !== undefined) testId = await importTest(workbench, flags.test, flags, like);
    started = await experiments.start(
      { config, data: [{ datasetId, testId }] },
      { name: flags.name, model, task: 'Preparing' },
    );
  } catch (error) {
    for (const id of [datasetId, testId]) if (id && !earlier.has(id)) datasets.deleteIfUnused(id);
    throw error;
  }
  offerOnly(offeredBy(started));
  warn(started.preflight.warnings);
  const experiment = await experiments.outcome(started.id);
  warn(
    experiment.runs.length === 1 ? experiment.runs[0].warnings : remarksOf(experiment, (run) => run.warnings),
  );
  return experiment as ExperimentOf<Own['kind']>;
}

/** Throws unless all of the work was done. */
export function expectFinished({ runs, failure, status }: Experiment, { workspace }: ExperimentFlags): void {
  const causes = failure ? [failure] : runs.flatMap((run) => run.failure ?? []);
  const reasons = new Set(causes.map(({ message }) => message));
  if (reasons.size > 1) throw fromFailure({ badInput: causes[0].badInput, message: [...reasons].join('\n') });
  if (reasons.size) throw fromFailure(causes[0]);
  if (status === 'finished') return;
  throw new Error(
    `Interrupted.${workspace ? ` To go on, open the workbench with --workspace ${workspace}.` : ''}`,
  );
}
