import { InputError } from '../../../app/core/errors.ts';
import { encodeTyped, inputFields } from '../../../app/data/encoding.ts';
import { LEARNERS } from '../../../app/learners/registry.ts';
import type { Decision } from '../../../app/models/decision.ts';
import { explain } from '../../../app/models/explanation.ts';
import type { TestScore } from '../../../app/models/history.ts';
import { type Page, supportTable } from '../../../app/models/inspection.ts';
import { amended, factsOf } from '../../../app/models/model.ts';
import { decodeModel, encodeModel } from '../../../app/models/model-file.ts';
import { ProgressiveRun } from '../../../app/studies/progressive.ts';
import { SequenceRun } from '../../../app/studies/sequences/run.ts';
import { writeAtomically } from '../../disk.ts';
import { readModelFile } from '../../model-files.ts';
import type { FileOrigin } from '../../origins.ts';
import type { WrittenModel } from '../../store/models.ts';
import type { Context } from '../context.ts';
import { type PredictInput, predictRows } from '../predictions.ts';
import type { RowProgress } from '../protocol.ts';
import { keepDecoded, readModel, writeModel } from '../stored-models.ts';

interface OfModel {
  blobId: number;
}

export async function openModel({ path, name }: FileOrigin, { store }: Context): Promise<WrittenModel> {
  const { bytes, model } = await readModelFile(path, name);
  // Loading the learner checks the part that prediction would never look at. A plug-in is not run for that.
  if (model.training && model.predictor.encoding.sequence) SequenceRun.resume(model);
  else if (model.training && !model.history.learner.plugin)
    ProgressiveRun.resume(model, { registry: LEARNERS, memoryLimit: Infinity });
  const blobId = store.blobs.write(bytes);
  return { blobId, facts: factsOf(keepDecoded(blobId, model)) };
}

export async function saveModel(
  { blobId, file, test }: OfModel & { file: string; test: TestScore | null },
  { store }: Context,
): Promise<void> {
  const bytes = store.blobs.read(blobId);
  const model = await decodeModel(bytes, 'The stored model');
  // The workspace keeps the score with the run, and the file must carry it along.
  await writeAtomically(file, [test ? await encodeModel(amended(model, { history: { test } })) : bytes]);
}

export async function predict(input: OfModel & PredictInput, context: Context<RowProgress>) {
  return predictRows((await readModel(context.store, input.blobId)).predictor, input, context);
}

export async function supportSet({ blobId, ...page }: OfModel & Page, { store }: Context) {
  return supportTable(await readModel(store, blobId), page);
}

export async function fields({ blobId }: OfModel, { store }: Context) {
  return inputFields((await readModel(store, blobId)).predictor.encoding);
}

export async function explainExample(input: OfModel & { cells: Record<string, string> }, { store }: Context) {
  const model = await readModel(store, input.blobId);
  return explain(model, encodeTyped(model.predictor.encoding, input.cells));
}

export async function setDecision(
  { blobId, decision }: OfModel & { decision: Decision },
  { store }: Context,
): Promise<WrittenModel> {
  const model = await readModel(store, blobId);
  const { head, encoding } = model.predictor;
  if (head.target === 'number' || !head.calibration || encoding.classes.length !== 2)
    throw new InputError('A threshold needs a model of two classes that gives probabilities.');
  const changes = { predictor: { head: { ...head, decision } }, history: { test: undefined } };
  return writeModel(store, amended(model, changes));
}
