// Starting worker threads. It imports nothing of the product, so that a thread can start while the rest still loads.
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';

/** V8 would let a worker's short-lived objects take ten times as much, and be no faster for it. */
const NURSERY_MIB = 24;

/** Beside this file: TypeScript in the source, and JavaScript in the build. */
export const threadFile = (name: 'worker' | 'helper') =>
  new URL(name + extname(import.meta.filename), import.meta.url);
export const defaultWorkerFile = () => threadFile('worker');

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
