import { readFile } from 'node:fs/promises';
import { InputError } from '../../../app/core/errors.ts';
import { encodeTyped, inputFields } from '../../../app/data/encoding.ts';
import { LEARNERS } from '../../../app/learners/registry.ts';
import type { Decision } from '../../../app/models/decision.ts';
import { explain } from '../../../app/models/explanation.ts';
import { type Page, supportTable } from '../../../app/models/inspection.ts';
import { factsOf } from '../../../app/models/model.ts';
import { checkPreamble, decodeModel, encodeModel, PREAMBLE_BYTES } from '../../../app/models/model-file.ts';
import { ProgressiveRun } from '../../../app/studies/progressive.ts';
import { readHead, writeAtomically } from '../../disk.ts';
import type { FileOrigin } from '../../origins.ts';
import type { WrittenModel } from '../../store/models.ts';
import type { TestScore } from '../../../app/models/views.ts';
import type { Context } from '../context.ts';
import { readModel, remember, writeModel } from '../stored-models.ts';

interface OfModel {
  blobId: number;
}

export async function openModel({ path, name }: FileOrigin, { store }: Context): Promise<WrittenModel> {
  checkPreamble(await readHead(path, PREAMBLE_BYTES, name), name);
  const bytes = await readFile(path);
  const model = await decodeModel(bytes, name);
  // Loading the learner checks the part that prediction would never look at. A plug-in is not run for that.
  if (!model.learner.plugin) ProgressiveRun.resume(model, { registry: LEARNERS, memoryLimit: Infinity });
  const blobId = store.blobs.write(bytes);
  return { blobId, facts: factsOf(remember(blobId, model)) };
}

export async function saveModel(
  { blobId, file, test }: OfModel & { file: string; test: TestScore | null },
  { store }: Context,
): Promise<void> {
  const bytes = store.blobs.read(blobId);
  const model = await decodeModel(bytes, 'The stored model');
  // The workspace keeps the score with the run, and the file must carry it along.
  await writeAtomically(file, [test ? await encodeModel({ ...model, test }) : bytes]);
}

export async function supportSet({ blobId, ...page }: OfModel & Page, { store }: Context) {
  return supportTable(await readModel(store, blobId), page);
}

export async function fields({ blobId }: OfModel, { store }: Context) {
  return inputFields((await readModel(store, blobId)).encoding);
}

export async function explainExample(input: OfModel & { cells: Record<string, string> }, { store }: Context) {
  const model = await readModel(store, input.blobId);
  return explain(model, encodeTyped(model.encoding, input.cells));
}

export async function setDecision(
  { blobId, decision }: OfModel & { decision: Decision },
  { store }: Context,
): Promise<WrittenModel> {
  const model = await readModel(store, blobId);
  if (!model.calibration || model.encoding.classes.length !== 2) {
    throw new InputError('A threshold needs a model of two classes that gives probabilities.');
  }
  return writeModel(store, { ...model, decision, test: undefined });
}
