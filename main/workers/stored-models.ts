// Model files inside the workspace.
import { factsOf, type Model } from '../../app/models/model.ts';
import { decodeModel, encodeModel } from '../../app/models/model-file.ts';
import type { Origin } from '../../app/models/views.ts';
import type { WrittenModel } from '../store/models.ts';
import type { Store } from '../store/store.ts';
import { VERSION } from '../version.ts';

/** A blob never changes, and the Models view asks about one model many times in a row. */
let latest: { blobId: number; model: WeakRef<Model> } | undefined;

export async function readModel(store: Store, blobId: number): Promise<Model> {
  const known = latest?.blobId === blobId ? latest.model.deref() : undefined;
  return remember(blobId, known ?? (await decodeModel(store.blobs.read(blobId), 'The stored model')));
}

/** For a model that was decoded from that blob's bytes. */
export function remember(blobId: number, model: Model): Model {
  latest = { blobId, model: new WeakRef(model) };
  return model;
}

export async function writeModel(store: Store, model: Model): Promise<WrittenModel> {
  return { blobId: store.blobs.write(await encodeModel(model)), facts: factsOf(model) };
}

/** The origins of the examples that came before a run, and then the run's own. */
export function originsAfter(
  earlier: Origin[],
  earlierExamples: number,
  data: string,
  examples: number,
): Origin[] {
  let covered = 0;
  // A checkpoint's last origin is the run itself.
  const before = earlier.filter(
    (origin) => (covered += origin.examples) <= earlierExamples && origin.examples > 0,
  );
  const own = {
    data,
    examples: examples - earlierExamples,
    date: new Date().toISOString(),
    version: VERSION,
    ...(before.length > 0 && { marked: true }),
  };
  return [...before, own];
}
