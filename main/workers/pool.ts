import { availableParallelism } from 'node:os';
import type { Transferable, Worker } from 'node:worker_threads';
import { CancelledError, fromFailure } from '../../app/core/errors.ts';
import type { Workspace } from '../store/open.ts';
import type { JobInput, JobName, JobReport, JobResult } from './job-types.ts';
import {
  type Assignment,
  FLAG,
  type PluginFile,
  STOP,
  type StopReason,
  type WorkerMessage,
} from './protocol.ts';
import { startThread } from './threads.ts';
import { deathOf, watchPlugins } from './watchdog.ts';

/**
 * Training fills the cores. What the user is waiting for has a lane of its own, so that it never queues behind it.
 * Runs in slow motion mostly sleep, so more of them can race than there are cores.
 */
export type Lane = 'training' | 'paced' | 'interactive';
const INTERACTIVE_WORKERS = 4;
const PACED_WORKERS = 8;
/** A job that has not answered a cancel by then loses its worker. */
const CANCEL_GRACE_MS = 2000;
const PLUGIN_PATIENCE_MS = 20_000;
const IDLE_MS = 60_000;
/** A worker's heap never shrinks, so one that has grown this large waits only a moment for its next job. */
const LARGE_HEAP_BYTES = 2 ** 26;
const LARGE_IDLE_MS = 1000;

export interface JobOptions<Name extends JobName> {
  lane?: Lane;
  transfer?: Transferable[];
  onStart?(): void;
  onReport?(report: JobReport<Name>): void;
}

export interface Job<Result = unknown> {
  /** Fails with a CancelledError if the job is stopped and has nothing to hand in. */
  result: Promise<Result>;
  stop(reason: StopReason): void;
  requestSnapshot(): void;
}

interface Ticket {
  assignment: Assignment;
  options: JobOptions<JobName>;
  lane: Lane;
  resolve(value: unknown): void;
  reject(error: Error): void;
  stopWatching?(): void;
}

export interface PoolOptions {
  /** How many jobs train at once. */
  threads?: number;
  workerFile?: URL;
  /** How long one call into a plug-in may last. */
  pluginPatienceMs?: number;
}

export class Pool {
  readonly threads: number;
  /** Every job is told of these, and loads them if it needs them. */
  plugins: readonly PluginFile[] = [];
  private readonly workspace: Workspace;
  private readonly workerFile: URL | undefined;
  private readonly pluginPatienceMs: number;
  private readonly waiting: Record<Lane, Ticket[]> = { training: [], paced: [], interactive: [] };
  private readonly busy = new Map<Worker, Ticket>();
  /** Each with the timer that retires it. */
  private readonly idle = new Map<Worker, NodeJS.Timeout>();
  /** Includes lost workers that are still blocked on a pipe, for which `process.exit` would wait unseen. */
  private readonly threadsLeft = new Set<Worker>();
  private closed = false;

  constructor(workspace: Workspace, options: PoolOptions = {}) {
    const { threads = availableParallelism(), workerFile, pluginPatienceMs = PLUGIN_PATIENCE_MS } = options;
    this.pluginPatienceMs = pluginPatienceMs;
    this.workspace = workspace;
    this.threads = threads;
    this.workerFile = workerFile;
  }

  /** Starts workers ahead of that many jobs. */
  warmUp(jobs = 1): void {
    while (this.idle.size + this.busy.size < Math.min(jobs, this.threads)) this.rest(this.spawn());
  }

  run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    options: JobOptions<Name> = {},
  ): Job<JobResult<Name>> {
    const flags = new Int32Array(new SharedArrayBuffer(4 * Object.keys(FLAG).length));
    const { promise, resolve, reject } = Promise.withResolvers<JobResult<Name>>();
    const lane = options.lane ?? 'interactive';
    const ticket = {
      assignment: { name, input, workspace: this.workspace, flags, plugins: this.plugins },
      options,
      lane,
      resolve,
      reject,
    } as Ticket;
    if (this.closed) reject(new CancelledError());
    else this.waiting[lane].push(ticket);
    // Later, so that the caller has its job before it hears of a start.
    queueMicrotask(() => this.dispatch());
    return {
      result: promise,
      stop: (reason) => this.stop(ticket, reason),
      requestSnapshot: () => void Atomics.store(flags, FLAG.snapshot, 1),
    };
  }

  async close(): Promise<void> {
    this.closed = true;
    const working = [...this.busy.values(), ...Object.values(this.waiting).flat()];
    for (const ticket of working) this.stop(ticket, 'cancel');
    for (const worker of [...this.idle.keys()]) void this.retire(worker);
    await Promise.all(
      [...this.threadsLeft].map((worker) => new Promise((resolve) => worker.once('exit', resolve))),
    );
  }

  private stop(ticket: Ticket, reason: StopReason): void {
    const queue = this.waiting[ticket.lane];
    if (queue.includes(ticket)) {
      queue.splice(queue.indexOf(ticket), 1);
      return ticket.reject(new CancelledError());
    }
    Atomics.store(ticket.assignment.flags, FLAG.stop, STOP[reason]);
    Atomics.notify(ticket.assignment.flags, FLAG.stop);
    if (reason !== 'cancel') return;
    setTimeout(() => {
      const worker = [...this.busy].find(([, held]) => held === ticket)?.[0];
      if (worker) this.lose(worker, new CancelledError());
    }, CANCEL_GRACE_MS).unref();
  }

  private dispatch(): void {
    for (const [lane, limit] of [
      ['interactive', INTERACTIVE_WORKERS],
      ['training', this.threads],
      ['paced', Math.max(this.threads, PACED_WORKERS)],
    ] as const) {
      const free = limit - [...this.busy.values()].filter((ticket) => ticket.lane === lane).length;
      for (const ticket of this.waiting[lane].splice(0, free)) {
        // The one that worked last has the warmest code.
        const worker = [...this.idle.keys()].at(-1) ?? this.spawn();
        this.wake(worker);
        this.busy.set(worker, ticket);
        worker.postMessage(ticket.assignment, ticket.options.transfer);
        ticket.stopWatching = watchPlugins(ticket.assignment, this.pluginPatienceMs, (error) =>
          this.lose(worker, error),
        );
        ticket.options.onStart?.();
      }
    }
    const share = Math.max(0, Math.floor(this.threads / this.busy.size) - 1);
    for (const { assignment } of this.busy.values()) Atomics.store(assignment.flags, FLAG.idleThreads, share);
  }

  private spawn(): Worker {
    const worker = startThread(this.workerFile);
    const died = (reason: string) => this.lose(worker, deathOf(this.busy.get(worker)?.assignment, reason));
    worker.on('message', (message: WorkerMessage) => this.receive(worker, message));
    worker.on('error', (error: Error) => died(error.message));
    this.threadsLeft.add(worker);
    worker.on('exit', () => this.threadsLeft.delete(worker));
    worker.on('exit', (code) => died(`it exited with code ${code}.`));
    return worker;
  }

  private receive(worker: Worker, message: WorkerMessage): void {
    const ticket = this.busy.get(worker);
    if (!ticket) return;
    if ('report' in message) return ticket.options.onReport?.(message.report as JobReport<JobName>);
    ticket.stopWatching?.();
    this.busy.delete(worker);
    this.rest(worker, message.heapBytes > LARGE_HEAP_BYTES ? LARGE_IDLE_MS : IDLE_MS);
    if (message.outcome.ok) ticket.resolve(message.outcome.value);
    else ticket.reject(fromFailure(message.outcome.failure));
    this.dispatch();
  }

  /** Fails the worker's own job, and nothing else. */
  private lose(worker: Worker, error: Error): void {
    this.busy.get(worker)?.stopWatching?.();
    this.busy.get(worker)?.reject(error);
    this.busy.delete(worker);
    void this.retire(worker);
    this.dispatch();
  }

  private rest(worker: Worker, milliseconds = IDLE_MS): void {
    if (this.closed) void this.retire(worker);
    else this.idle.set(worker, setTimeout(() => void this.retire(worker), milliseconds).unref());
  }

  private wake(worker: Worker): void {
    clearTimeout(this.idle.get(worker));
    this.idle.delete(worker);
  }

  private async retire(worker: Worker): Promise<void> {
    this.wake(worker);
    await worker.terminate();
  }
}
