// Looking at a new experiment's data, and storing it with its runs queued.
import { InputError } from '../../app/core/errors.ts';
import type { Kernel } from '../../app/engine/kernel.ts';
import { definitionOf } from '../../app/learners/choice.ts';
import type { Registry } from '../../app/learners/kit/learner.ts';
import { emptyCurve } from '../../app/metrics/curve.ts';
import { MODEL_EXTENSION } from '../../app/models/model.ts';
import type { ModelSummary } from '../../app/models/views.ts';
import type { Plan, Run } from '../../app/studies/experiment.ts';
import type { PlannedRun } from '../../app/studies/kinds/kind.ts';
import { commandOf, identifyLearners, kindOf, withMetricFor } from '../../app/studies/kinds/registry.ts';
import type { Preparation } from '../../app/studies/preflight.ts';
import type { Services } from './services.ts';

export interface StartRequest {
  name?: string;
  task?: string;
  /** The model that goes on training. */
  model?: ModelSummary;
}

type NewExperimentRequest = StartRequest & Preparation & Plan;

function unstarted(run: PlannedRun, kernel: Kernel, registry: Registry): Omit<Run, 'id'> {
  const mistakes = definitionOf(run.learner, registry).isBatch ? null : 0;
  return {
    ...run,
    kernel: { ...kernel, gamma: run.learner.gamma ?? kernel.gamma },
    ...{ status: 'queued', failure: null, test: null, modelId: null },
    ...{ examples: 0, metrics: {}, mistakes, size: 0, bytes: 0, trainSeconds: 0 },
    ...{ fraction: 0, curve: emptyCurve(), warnings: [] },
  };
}

/** What starting the experiment would find out about its data. It throws for settings that cannot run. */
export function preflightOf(
  { store, tasks, registry }: Services,
  { config: asked, data }: Plan,
  { task, model }: StartRequest,
) {
  const config = identifyLearners(asked, registry());
  kindOf(config).cautions(config, registry());
  if (data.some(({ testId }) => (testId !== null) !== (config.test.kind === 'dataset')))
    throw new InputError('Either each data set has a test set of its own, or none has.', 'moreData');
  const modelBlob = model ? store.models.blobOf(model.id) : null;
  return tasks.run('preflight', { config, data, modelBlob }, task);
}

/** Going on is a new experiment, so it takes the plug-in as it is now. */
function editWarnings({ store, plugins }: Services, { experimentId, learner }: ModelSummary): string[] {
  const earlier = experimentId === null ? {} : store.experiments.pluginVersionsOf(experimentId);
  const now = plugins.versionsOf([learner]);
  if (!Object.hasOwn(earlier, learner.name) || earlier[learner.name] === now[learner.name]) return [];
  return [
    `The plug-in ${learner.plugin?.file} has been edited since the model was trained. The model goes on under the edited rule.`,
  ];
}

/** To be called within a write. */
export function storeNewExperiment(services: Services, request: NewExperimentRequest): number {
  const { store, registry, plugins } = services;
  const { name, model, encoding } = request;
  const config = withMetricFor(request.config, request.preflight.head);
  const warnings = [...request.preflight.warnings, ...(model ? editWarnings(services, model) : [])];
  const preflight = { ...request.preflight, warnings };
  const kind = kindOf(config);
  const [{ datasetId, testId }] = request.data;
  const [data, test] = [store.datasets.get(datasetId), testId === null ? null : store.datasets.get(testId)];
  const id = store.experiments.add({
    name: name ?? (model ? `${model.name}, continued on ${data.name}` : kind.defaultName(config, data.name)),
    config,
    data: request.data,
    continues: model?.name ?? null,
    continuedModelId: model?.id,
    command: commandOf(
      config,
      { data, test, model: model ? model.name + MODEL_EXTENSION : null },
      registry(),
    ),
    preflight,
    encoding,
  });
  store.experiments.pinPlugins(id, plugins.versionsOf(config.learners));
  const checkpoint = {
    blobId: model ? store.models.blobOf(model.id) : null,
    earlierExamples: model?.examples ?? 0,
  };
  for (const run of kind.runs(config, registry()))
    store.runs.add(id, unstarted(run, preflight.kernel, registry()), checkpoint);
  return id;
}
