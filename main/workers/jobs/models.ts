import { readFile } from 'node:fs/promises';
import { Encoder, inputFields } from '../../../app/data/encoding.ts';
import { ALL_ROWS, exampleBatches } from '../../../app/data/order.ts';
import { evaluate } from '../../../app/models/evaluation.ts';
import { explain, type Page, supportTable } from '../../../app/models/inspection.ts';
import { factsOf } from '../../../app/models/model.ts';
import { checkPreamble, decodeModel, PREAMBLE_BYTES } from '../../../app/models/model-file.ts';
import type { Evaluation } from '../../../app/models/views.ts';
import { OnlineRun } from '../../../app/studies/run.ts';
import { readHead, writeAtomically } from '../../disk.ts';
import type { WrittenModel } from '../../store/models.ts';
import type { Context } from '../context.ts';
import type { RowProgress } from '../protocol.ts';
import type { FileOrigin } from '../sources.ts';
import { readModel } from '../stored-models.ts';

interface OfModel {
  blobId: number;
}

export async function openModel({ path, name }: FileOrigin, { store }: Context): Promise<WrittenModel> {
  checkPreamble(await readHead(path, PREAMBLE_BYTES, name), name);
  const bytes = await readFile(path);
  const model = await decodeModel(bytes, name);
  // Loading the learner checks the part that prediction would never look at.
  OnlineRun.resume(model, Infinity);
  return { blobId: store.blobs.write(bytes), facts: factsOf(model) };
}

export async function saveModel(
  { blobId, file }: OfModel & { file: string },
  { store }: Context,
): Promise<void> {
  const bytes = store.blobs.read(blobId);
  await decodeModel(bytes, 'The stored model');
  await writeAtomically(file, [bytes]);
}

export async function supportSet({ blobId, ...page }: OfModel & Page, { store }: Context) {
  return supportTable(await readModel(store, blobId), page);
}

export async function fields({ blobId }: OfModel, { store }: Context) {
  return inputFields((await readModel(store, blobId)).encoding);
}

export async function explainExample(input: OfModel & { cells: Record<string, string> }, { store }: Context) {
  return explain(await readModel(store, input.blobId), input.cells);
}

export async function evaluateModel(
  input: OfModel & { datasetId: number },
  context: Context<RowProgress>,
): Promise<Evaluation> {
  const model = await readModel(context.store, input.blobId);
  const data = context.store.datasets.open(input.datasetId);
  const encoder = new Encoder(model.encoding, data.description);
  const batches = exampleBatches(data, encoder, { include: ALL_ROWS, shuffleSeed: null });
  const progress = (rows: number) => ({ rows, fraction: rows / data.description.rows });
  return {
    ...context.complete(evaluate(model, model.encoding.classes, batches), progress),
    warnings: encoder.warnings,
  };
}
