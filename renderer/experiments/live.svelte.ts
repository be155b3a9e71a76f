import { flushSync } from 'svelte';
import type { WorkbenchEvent } from '../../app/contract.ts';
import { type Failure, toFailure } from '../../app/core/errors.ts';
import type { Experiment } from '../../app/studies/experiment.ts';
import { coalesced } from '../state/coalesced.ts';
import { call, subscribe } from '../state/workbench.ts';

type RunEvent = Extract<WorkbenchEvent, { type: 'run' }>;

/** Between redraws the window answers the user, and leaves the cores to the runs. It rests longer after a slow one. */
const LEAST_REST_MS = 80;
const REST_PER_WORK = 15;
const LONGEST_REST_MS = 1000;

/** An experiment that keeps up with its runs, for as long as its component lives. */
export class LiveExperiment {
  current = $state.raw<Experiment>();
  failure = $state.raw<Failure | null>(null);

  readonly #id: number;
  #stored: Experiment | undefined;
  /** By run: the latest news that came after the stored experiment was asked for. */
  #news: Record<number, RunEvent> = {};
  #isDue = false;
  #restMs = LEAST_REST_MS;

  constructor(id: number) {
    this.#id = id;
    $effect(() => {
      void this.#reload();
      return subscribe((event) => this.#hear(event));
    });
  }

  #hear(event: WorkbenchEvent): void {
    if (event.type === 'run' && event.experimentId === this.#id) {
      this.#news[event.run.id] = event;
      this.#publishSoon();
    } else if (
      event.type === 'changed'
        ? event.list === 'experiments'
        : event.type === 'experiment' && event.id === this.#id
    ) {
      void this.#reload();
    }
  }

  readonly #reload = coalesced(async () => {
    const outdated = Object.values(this.#news);
    try {
      this.#stored = await call('experiments.get', { id: this.#id });
      this.failure = null;
    } catch (error) {
      this.failure = toFailure(error);
      return;
    }
    this.#news = Object.fromEntries(
      Object.entries(this.#news).filter(([, news]) => !outdated.includes(news)),
    );
    if (this.current?.status === this.#stored.status) this.#publishSoon();
    else this.#publish();
  });

  #publishSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    const redraw = () => {
      const start = performance.now();
      this.#isDue = false;
      flushSync(() => this.#publish());
      const earned = REST_PER_WORK * (performance.now() - start);
      this.#restMs = Math.min(Math.max(LEAST_REST_MS, earned), LONGEST_REST_MS);
    };
    setTimeout(() => requestAnimationFrame(redraw), this.#restMs);
  }

  #publish(): void {
    const stored = this.#stored;
    if (!stored) return;
    this.current = {
      ...stored,
      fraction: Math.max(stored.fraction, ...Object.values(this.#news).map(({ fraction }) => fraction)),
      runs: stored.runs.map((run) => this.#news[run.id]?.run ?? run),
    };
  }
}
