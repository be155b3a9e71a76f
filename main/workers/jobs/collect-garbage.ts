import type { Context } from '../context.ts';

/** Deletes the blobs that nothing refers to any more. */
export function collectGarbage(_: null, context: Context): void {
  const { blobs } = context.store;
  for (const id of blobs.garbage()) {
    context.tick();
    blobs.remove(id);
  }
  while (blobs.shrink()) context.tick();
}
