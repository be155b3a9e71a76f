// A new experiment as it is first stored.
import { InputError } from '../../app/core/errors.ts';
import { findLearner } from '../../app/learners/choice.ts';
import { MODEL_EXTENSION } from '../../app/models/model.ts';
import type { ModelSummary } from '../../app/models/views.ts';
import { commandOf } from '../../app/studies/command.ts';
import { type Config, DEFAULT_CONFIG } from '../../app/studies/config.ts';
import { emptyCurve } from '../../app/studies/curve.ts';
import { runsOf } from '../../app/studies/plan.ts';
import type { Preparation } from '../../app/studies/survey.ts';
import type { Store } from '../store/store.ts';

const UNSTARTED = {
  ...{
    examples: 0,
    mistakes: 0,
    size: 0,
    bytes: 0,
    trainSeconds: 0,
    fraction: 0,
    curve: emptyCurve(),
    warnings: [],
  },
  ...{ status: 'queued' as const, failure: null, test: null, modelId: null },
};

/** Refuses what the schema cannot, and drops what the kind of experiment does not use. */
export function settle(config: Config): Config {
  if (config.kind === 'comparison') return config;
  if (config.learners.length !== 1 || findLearner(config.learners[0].name).family !== 'svm') {
    throw new InputError('The incremental study takes one learner, an SVM.', 'learners');
  }
  return { ...config, test: { kind: 'none' }, repeats: 1, budgets: [], tune: false };
}

export type Continuation = Pick<Config, 'datasetId' | 'test' | 'order' | 'seed'>;

export function continuing(
  { learner, kernel }: ModelSummary,
  { datasetId, test, order, seed }: Continuation,
): Config {
  return { ...DEFAULT_CONFIG, learners: [learner], kernel, datasetId, test, order, seed };
}

function defaultName({ kind, learners, budgets }: Config, data: string, model?: ModelSummary): string {
  if (model) return `${model.name}, continued on ${data}`;
  if (kind === 'incremental') return `Incremental SVM study on ${data}`;
  if (budgets.length) return `Budget sweep on ${data}`;
  const titles = learners.map(({ name }) => findLearner(name).title);
  return `${titles.length > 2 ? `${titles.length} learners` : titles.join(' and ')} on ${data}`;
}

export interface Draft extends Preparation {
  config: Config;
  name?: string;
  /** The model that goes on training. */
  model?: ModelSummary;
}

/** To be called within a write. */
export function storeDraft(store: Store, { config, name, model, survey, encoding }: Draft): number {
  const data = store.datasets.get(config.datasetId);
  const test = config.test.kind === 'dataset' ? store.datasets.get(config.test.datasetId).source : null;
  const id = store.experiments.add({
    name: name ?? defaultName(config, data.name, model),
    config,
    continues: model?.name ?? null,
    command: commandOf(config, { data, test, model: model ? model.name + MODEL_EXTENSION : null }),
    survey,
    encoding,
  });
  const checkpoint = {
    blobId: model ? store.models.blobOf(model.id) : null,
    earlierExamples: model?.examples ?? 0,
  };
  for (const run of config.kind === 'comparison' ? runsOf(config) : []) {
    store.runs.add(id, { ...UNSTARTED, ...run, kernel: survey.kernel }, checkpoint);
  }
  return id;
}
