// The workspace's lists, the newest first, kept up to date.
import type { Dataset, WorkbenchEvent } from '../../app/contract.ts';
import { SAMPLE_PREFIX, SAMPLES } from '../../app/data/samples.ts';
import type { Registry } from '../../app/learners/kit/learner.ts';
import { standInFor } from '../../app/learners/outline.ts';
import { LEARNERS } from '../../app/learners/registry.ts';
import type { ModelSummary } from '../../app/models/views.ts';
import { type ExperimentSummary, isActive } from '../../app/studies/experiment.ts';
import { coalesced } from './coalesced.ts';
import { interruptedIfLost } from './connection.svelte.ts';
import { call } from './workbench.ts';

/** A sweep adds models all the time, so each refresh of their list is followed by a rest this many times as long. */
const REST_PER_WORK = 5;

function paced(refresh: () => Promise<void>): () => Promise<void> {
  return coalesced(async () => {
    const start = performance.now();
    await refresh();
    await new Promise((resolve) => setTimeout(resolve, REST_PER_WORK * (performance.now() - start)));
  });
}

class Workspace {
  datasets = $state.raw<Dataset[]>([]);
  readonly unusedSamples = $derived(
    SAMPLES.filter(({ name }) => !this.datasets.some(({ source }) => source === SAMPLE_PREFIX + name)),
  );
  #experiments = $state.raw<ExperimentSummary[]>([]);
  /** Without the comparisons of a benchmark, which are reached from its page. */
  readonly experiments = $derived(
    this.#experiments.filter(({ parentId }) => !parentId).map(interruptedIfLost),
  );
  /** It lags while an experiment runs. Refresh it before saying what exists. */
  models = $state.raw<ModelSummary[]>([]);
  /** The built-in ones, and those of the plug-ins that are loaded. */
  learners = $state.raw<Registry>(LEARNERS);
  /** By experiment: how far it is, where that is newer than the list. */
  #fractions = $state<Record<number, number>>({});

  #ended: string | undefined;

  readonly refresh = {
    datasets: coalesced(async () => {
      this.datasets = await call('datasets.list', {});
    }),
    experiments: coalesced(async () => {
      this.#experiments = await call('experiments.list', {});
      // The last models of an experiment that has ended must not wait out a rest.
      const ended = this.#experiments
        .flatMap(({ id, status }) => (isActive(status) ? [] : [id, status]))
        .join();
      if (ended !== (this.#ended ?? ended)) void this.refresh.models();
      this.#ended = ended;
    }),
    learners: coalesced(async () => {
      this.learners = [...LEARNERS, ...(await call('learners.plugins', {})).map(standInFor)];
    }),
    models: coalesced(async () => {
      this.models = await call('models.list', {});
    }),
  };

  readonly #followModels = paced(this.refresh.models);

  async load(): Promise<void> {
    await Promise.all(Object.values(this.refresh).map((refresh) => refresh()));
  }

  hear(event: WorkbenchEvent): void {
    if (event.type === 'changed')
      void (event.list === 'models' ? this.#followModels : this.refresh[event.list])();
    if (event.type === 'experiment') void this.refresh.experiments();
    if (event.type === 'run') this.#fractions[event.experimentId] = event.fraction;
  }

  dataset(id: number | null): Dataset | undefined {
    return this.datasets.find((dataset) => dataset.id === id);
  }

  /** It finds the comparisons of a benchmark too. */
  experiment(id: number | null): ExperimentSummary | undefined {
    return this.#experiments.find((experiment) => experiment.id === id);
  }

  /** Those of its comparisons too, for a benchmark. */
  modelsOf(id: number): ModelSummary[] {
    const ids = this.#experiments.filter((one) => one.id === id || one.parentId === id).map((one) => one.id);
    return this.models.filter(({ experimentId }) => experimentId !== null && ids.includes(experimentId));
  }

  fractionOf({ id, fraction }: ExperimentSummary): number {
    return Math.max(fraction, this.#fractions[id] ?? 0);
  }
}

export const workspace = new Workspace();
