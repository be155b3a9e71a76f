import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../app/core/errors.ts';
import { emptyCurve } from '../../app/metrics/curve.ts';
import type { NumberPicture, Plane, Regions } from '../../app/models/views.ts';
import {
  type Comparison,
  type Experiment,
  type ExperimentSummary,
  isActive,
  isResumable,
  type Plan,
  type Run,
} from '../../app/studies/experiment.ts';
import { findingsOf, identifyLearners } from '../../app/studies/kinds/registry.ts';
import type { StoredSummary } from '../store/experiments.ts';
import { isAlive } from '../store/owner.ts';
import { type BenchmarkRequest, createBenchmark } from './new-benchmark.ts';
import { preflightOf, type StartRequest, storeNewExperiment } from './new-experiment.ts';
import { trainOnPipe } from './pipe.ts';
import { ActiveExperiment, type Halt } from './runners/active-experiment.ts';
import { runnerOf } from './runners/registry.ts';
import type { Services } from './services.ts';
import type { PipeRequest } from '../workers/jobs/pipe.ts';

/** Starts, steers and reads the experiments. */
export class ExperimentService {
  private readonly services: Services;
  private readonly active = new Map<number, ActiveExperiment>();

  constructor(services: Services) {
    this.services = services;
  }

  /** The experiments that this process is working on. */
  get underWay(): Experiment[] {
    return [...this.active.values()].map(({ experiment }) => experiment);
  }

  list(): ExperimentSummary[] {
    return this.services.store.experiments.list().map((stored) => this.asItStands(stored));
  }

  get(id: number, withoutCurves: number[] = []): Experiment {
    const { experiments, runs } = this.services.store;
    const experiment = this.asItStands(experiments.get(id));
    const live = this.active.get(id)?.experiment;
    if (live) {
      const leftOut = new Set(withoutCurves);
      const copies = live.runs.map((run) => ({
        ...run,
        curve: leftOut.has(run.id) ? emptyCurve() : run.curve,
      }));
      return { ...experiment, ...findingsOf(live), runs: copies };
    }
    const isAbandoned = (run: Run) => isActive(run.status) && !isActive(experiment.status);
    return {
      ...experiment,
      runs: runs
        .of(id, withoutCurves)
        .map((run) => (isAbandoned(run) ? { ...run, status: 'interrupted' } : run)),
    };
  }

  /** The latest one with these settings and plug-ins that can be resumed. */
  findUnfinished({ config: asked, data }: Plan): ExperimentSummary | undefined {
    const { store, registry, plugins } = this.services;
    const config = identifyLearners(asked, registry());
    const versions = plugins.versionsOf(config.learners);
    return this.list().find(
      (one) =>
        isResumable(one.status) &&
        isDeepStrictEqual([one.config, one.data], [config, data]) &&
        isDeepStrictEqual({ ...versions, ...store.experiments.pluginVersionsOf(one.id) }, versions),
    );
  }

  /** Trains one learner on a pipe, and gives the experiment once that is over. */
  trainOnPipe(input: PipeRequest, request: StartRequest): Promise<Comparison> {
    return trainOnPipe(this.services, input, request);
  }

  async start({ config: asked, data }: Plan, request: BenchmarkRequest = {}): Promise<Experiment> {
    const { store, registry } = this.services;
    const config = identifyLearners(asked, registry());
    const id = await (config.kind === 'benchmark'
      ? createBenchmark(this.services, { config, data }, request)
      : this.create({ config, data: data.slice(0, 1) }, request));
    this.activate({ ...store.experiments.get(id), failedRuns: 0, cancelledRuns: 0, runs: store.runs.of(id) });
    return this.get(id);
  }

  /** Waits until the experiment has stopped, for whatever reason. */
  async outcome(id: number): Promise<Experiment> {
    const active = this.active.get(id);
    await active?.done;
    return active?.experiment ?? this.get(id);
  }

  async pause(id: number): Promise<void> {
    await this.halt(id, 'paused');
  }

  /** Failed runs are tried again too, since a full disk or a low memory limit can be mended. */
  resume(id: number): void {
    const { store, change, plugins } = this.services;
    if (this.active.has(id)) return;
    const experiment = change(['experiments'], () => {
      this.refuseIfElsewhere(id);
      for (const each of [id, ...store.experiments.partsOf(id)]) {
        const { config, runs } = this.get(each);
        // One of workspace 2 has no versions yet.
        store.experiments.pinPlugins(each, plugins.versionsOf(config.learners));
        // It stays paused, where it would otherwise fail for good.
        const waiting = runs.filter(({ status }) => isResumable(status)).map(({ learner }) => learner);
        plugins.checkLoaded(waiting, store.experiments.pluginVersionsOf(each));
      }
      const resumed: Experiment = { ...this.get(id), status: 'running', failure: null };
      const open = resumed.runs.filter(({ status }) => isResumable(status) || status === 'failed');
      const pinned = store.experiments.pluginVersionsOf(id);
      for (const run of open) {
        // Whoever has mended a plug-in must not see its earlier version fail again.
        const failure = run.status === 'failed' ? plugins.editSince(run.learner, pinned) : null;
        store.runs.save(Object.assign(run, { status: failure ? 'failed' : 'queued', failure }));
      }
      store.experiments.saveProgress(resumed);
      return resumed;
    });
    this.activate(experiment);
  }

  async cancel(id: number, runId?: number): Promise<void> {
    const { store, change, emit, tidy } = this.services;
    if (runId === undefined) await this.halt(id, 'cancelled');
    else if (await this.active.get(id)?.runner.cancelRun?.(runId)) return;
    this.refuseIfElsewhere(id);
    for (const part of store.experiments.partsOf(id)) await this.cancel(part);
    // A run that is paused, or still waits for its tuning, has no job to stop, so it is marked as cancelled here.
    const experiment = this.active.get(id)?.experiment ?? this.get(id);
    const isOpen = ({ status }: Pick<Run, 'status'>) => isResumable(status) || status === 'queued';
    change(['experiments'], () => {
      for (const run of experiment.runs.filter((run) => isOpen(run) && run.id === (runId ?? run.id))) {
        store.runs.save(Object.assign(run, { status: 'cancelled' }));
        store.runs.setCheckpoint(run.id, null);
      }
      if (isOpen(experiment) && !experiment.runs.some(isOpen)) experiment.status = 'cancelled';
      store.experiments.saveProgress(experiment);
    });
    emit({ type: 'experiment', id });
    tidy();
  }

  edit(id: number, edits: { name?: string; note?: string }): void {
    this.services.change(['experiments'], () => this.services.store.experiments.edit(id, edits));
    this.services.emit({ type: 'experiment', id });
  }

  async delete(id: number): Promise<void> {
    const { store, change, tidy } = this.services;
    const { name, parentId } = store.experiments.get(id);
    if (parentId)
      throw new InputError(`"${name}" is part of a benchmark. Delete the benchmark, or the data set.`);
    await this.stopForDeletion([id]);
    change(['experiments', 'models'], () => store.experiments.delete(id));
    tidy();
  }

  async stopForDeletion(ids: number[]): Promise<void> {
    for (const id of ids) this.refuseIfElsewhere(id);
    await Promise.all(ids.map((id) => this.halt(id, 'cancelled')));
  }

  /** Leaves a checkpoint of everything under way. */
  async interruptAll(): Promise<void> {
    await Promise.all([...this.active.keys()].map((id) => this.halt(id, 'interrupted')));
  }

  async regions(id: number, runId: number, plane: Plane): Promise<Regions | NumberPicture | null> {
    const { store, tasks } = this.services;
    const snapshot = await this.active.get(id)?.runner.snapshot?.(runId);
    const run = store.runs.find(id, runId);
    if (!run) return null;
    const { kernel, repeat, fold, modelId } = run;
    const source =
      snapshot ?? (modelId === null ? store.runs.checkpointOf(runId).blobId : store.models.blobOf(modelId));
    if (source === null) return null;
    return tasks.run('regions', { experimentId: id, kernel, split: { repeat, fold }, source, plane });
  }

  private async create(plan: Plan, request: StartRequest): Promise<number> {
    const asked = { ...request, ...(await preflightOf(this.services, plan, request)), ...plan };
    return this.services.change(['experiments'], () => storeNewExperiment(this.services, asked));
  }

  private activate(experiment: Experiment): void {
    const { emit, tidy } = this.services;
    const active = new ActiveExperiment(this.services, experiment, (own) => runnerOf(own, this));
    const announce = () => emit({ type: 'experiment', id: experiment.id });
    this.active.set(experiment.id, active);
    announce();
    void active.done.then(() => {
      this.active.delete(experiment.id);
      announce();
      emit({ type: 'changed', list: 'experiments' });
      tidy();
    });
  }

  private async halt(id: number, halt: Halt): Promise<void> {
    const active = this.active.get(id);
    if (!active) return this.refuseIfElsewhere(id);
    const parts = this.services.store.experiments.partsOf(id).map((part) => this.active.get(part));
    for (const each of [active, ...parts]) each?.stop(halt);
    await active.done;
  }

  private runsElsewhere({ status, owner }: StoredSummary): boolean {
    const { workspace } = this.services.store.db;
    return isActive(status) && owner !== workspace.owner && isAlive(workspace.file, owner);
  }

  private refuseIfElsewhere(id: number): void {
    const stored = this.services.store.experiments.get(id);
    if (this.runsElsewhere(stored))
      throw new InputError(`"${stored.name}" is running in another Budgetron. Stop it there first.`);
  }

  /** Work that is stored as under way, and that nobody is doing, was interrupted. */
  private asItStands<Stored extends StoredSummary>(summary: Stored): Stored {
    const stored = { ...summary, ...this.services.store.experiments.shortfallOf(summary.id) };
    const live = this.active.get(stored.id)?.experiment;
    if (live) return { ...stored, status: 'running', fraction: live.fraction };
    return isActive(stored.status) && !this.runsElsewhere(stored)
      ? { ...stored, status: 'interrupted' }
      : stored;
  }
}
