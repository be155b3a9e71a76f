// Starting worker threads. It imports nothing of the product, so that a thread can start while the rest still loads.
import { Worker } from 'node:worker_threads';

/** V8 would let a worker's short-lived objects take ten times as much, and be no faster for it. */
const NURSERY_MIB = 24;

// The build names the bundled worker; from source, Node runs the TypeScript.
declare const WORKER_FILE: string | undefined;
export const defaultWorkerFile = () =>
  new URL(typeof WORKER_FILE === 'string' ? WORKER_FILE : './worker.ts', import.meta.url);

let early: Worker | undefined;

/** The next call of `startThread` with no file gets this thread. */
export function startThreadEarly(): void {
  early = startThread();
}

export function startThread(file?: URL): Worker {
  const started = file ? undefined : early;
  early = undefined;
  return (
    started ??
    new Worker(file ?? defaultWorkerFile(), { resourceLimits: { maxYoungGenerationSizeMb: NURSERY_MIB } })
  );
}
