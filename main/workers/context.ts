import { CancelledError } from '../../app/core/errors.ts';
import type { LearnerDefinition, Registry } from '../../app/learners/kit/learner.ts';
import { LEARNERS } from '../../app/learners/registry.ts';
import type { LearnerChoice } from '../../app/models/history.ts';
import type { Store } from '../store/store.ts';
import { pluginFor } from './plugin-versions.ts';
import { FLAG, type PluginFile, STOP, type StopReason } from './protocol.ts';

const REPORT_INTERVAL_MS = 100;

/** What a job is given besides its input: the workspace, and the means to report progress and to be stopped. */
export class Context<Report = never> {
  readonly store: Store;
  readonly report: (report: Report) => void;
  private readonly flags: Int32Array;
  private readonly plugins: readonly PluginFile[];
  private reportDue = performance.now() + REPORT_INTERVAL_MS;

  constructor(
    store: Store,
    flags: Int32Array,
    plugins: readonly PluginFile[],
    report: (report: Report) => void,
  ) {
    this.store = store;
    this.flags = flags;
    this.plugins = plugins;
    this.report = report;
  }

  /** The built-in learners, and the plug-ins of these choices: in the experiment's versions, or the latest if it is new. */
  async registryFor(choices: readonly LearnerChoice[], experimentId: number | null): Promise<Registry> {
    const registry = [...LEARNERS];
    const pinned = experimentId === null ? {} : this.store.experiments.pluginVersionsOf(experimentId);
    for (const plugin of new Set(choices.flatMap((choice) => pluginFor(choice, this.plugins, pinned) ?? [])))
      registry.push(...(await this.loadPlugin(this.plugins.indexOf(plugin))));
    return registry;
  }

  async loadPlugin(position: number): Promise<LearnerDefinition[]> {
    return (await import('./plugins.ts')).importPlugin(this.plugins[position], position, this.flags);
  }

  async readPlugin(position: number) {
    return (await import('./plugins.ts')).readPlugin(this.plugins[position], position, this.flags);
  }

  get stopReason(): StopReason | null {
    const flag = Atomics.load(this.flags, FLAG.stop);
    if (!flag) return null;
    return flag === STOP.pause ? 'pause' : 'cancel';
  }

  /** Settles once the job is told to stop. */
  async stopped(): Promise<void> {
    await Atomics.waitAsync(this.flags, FLAG.stop, 0).value;
  }

  /** Whether the window has asked for the run's present hypothesis since the last call. */
  wantsSnapshot(): boolean {
    return Atomics.exchange(this.flags, FLAG.snapshot, 0) === 1;
  }

  /** Wakes early when told to stop. */
  sleep(milliseconds: number): void {
    Atomics.wait(this.flags, FLAG.stop, 0, milliseconds);
  }

  /** Call it often: it throws once the job is told to stop, and reports a few times a second. */
  tick(progress?: () => Report): void {
    if (this.stopReason) throw new CancelledError();
    if (progress) this.reportSometimes(progress);
  }

  reportSometimes(progress: () => Report): void {
    if (performance.now() < this.reportDue) return;
    this.report(progress());
    this.reportDue = performance.now() + REPORT_INTERVAL_MS;
  }

  /** Completes work whose steps are the job's own reports. */
  follow<Result>(steps: Generator<Report, Result>): Result {
    return this.complete(steps, (report) => report);
  }

  /** Runs a generator to its end, with a tick at each step. */
  complete<Step, Result>(steps: Generator<Step, Result>, progress?: (step: Step) => Report): Result {
    for (;;) {
      const step = steps.next();
      if (step.done) return step.value;
      this.tick(progress && (() => progress(step.value)));
    }
  }
}
