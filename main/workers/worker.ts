// A worker thread's entry. It does one job at a time.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { parentPort } from 'node:worker_threads';
import { toFailure } from '../../app/errors.ts';
import { Store } from '../store/store.ts';
import { Context } from './context.ts';
import { JOBS } from './jobs/index.ts';
import type { Assignment, WorkerMessage } from './protocol.ts';

/** A job that leaves the process this much larger is worth a collection. */
const GROWTH_BYTES = 64 * 2 ** 20;

let store: Store | undefined;
let settledBytes = process.memoryUsage.rss();

const post = (message: WorkerMessage) => parentPort?.postMessage(message);

/** V8 does not count an engine's shared memory, so it would leave dropped engines uncollected for long. */
function collectIfGrown(): void {
  if (process.memoryUsage.rss() < settledBytes + GROWTH_BYTES) return;
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
  settledBytes = process.memoryUsage.rss();
}

async function perform({ name, input, workspace, flags }: Assignment): Promise<void> {
  try {
    const job = (await JOBS[name]()) as (input: unknown, context: Context<unknown>) => unknown;
    store ??= Store.forWorker(workspace);
    const value = await job(input, new Context(store, flags, (report) => post({ report })));
    post({ outcome: { ok: true, value } });
  } catch (error) {
    post({ outcome: { ok: false, failure: toFailure(error) } });
  }
}

parentPort?.on('message', (assignment: Assignment) => void perform(assignment).then(collectIfGrown));
