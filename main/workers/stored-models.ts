// Model files inside the workspace.
import { factsOf, type Model } from '../../app/models/model.ts';
import { decodeModel, encodeModel } from '../../app/models/model-file.ts';
import type { WrittenModel } from '../store/models.ts';
import type { Store } from '../store/store.ts';
import { predictorBytes } from '../../app/models/predictor-bytes.ts';

/** A blob never changes, and the Models view asks about one model many times in a row. */
let latest: { blobId: number; model: WeakRef<Model> } | undefined;

export async function readModel(store: Store, blobId: number): Promise<Model> {
  const known = latest?.blobId === blobId ? latest.model.deref() : undefined;
  return keepDecoded(blobId, known ?? (await decodeModel(store.blobs.read(blobId), 'The stored model')));
}

/** For a model that was decoded from that blob's bytes. */
export function keepDecoded(blobId: number, model: Model): Model {
  latest = { blobId, model: new WeakRef(model) };
  return model;
}

/** What a run shows of a model that was made in one piece. */
export function runFiguresOf({
  predictor,
  history: { learner, examples, bytes, trainSeconds, curve },
}: Model) {
  const sizes = {
    size: predictor.hypothesis.vectors.length,
    bytes,
    predictorBytes: predictorBytes(predictor),
  };
  return { learner, kernel: predictor.kernel, examples, curve, trainSeconds, ...sizes };
}

export async function writeModel(store: Store, model: Model): Promise<WrittenModel> {
  return { blobId: store.blobs.write(await encodeModel(model)), facts: factsOf(model) };
}
