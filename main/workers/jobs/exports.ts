import { exportFiles } from '../../../app/models/exports/export.ts';
import type { ExportFormat, ExportOutline, ModelSizes } from '../../../app/models/exports/formats.ts';
import type { TestScore } from '../../../app/models/history.ts';
import { amended, type Model } from '../../../app/models/model.ts';
import { encodeModel } from '../../../app/models/model-file.ts';
import { predictorBytes } from '../../../app/models/predictor-bytes.ts';
import { predictorOnly } from '../../../app/models/predictor-only.ts';
import { writeExport } from '../../model-files.ts';
import type { Context } from '../context.ts';
import { readModel } from '../stored-models.ts';

interface ExportInput {
  blobId: number;
  format: ExportFormat;
  file: string;
  /** The workspace keeps the score with the run, and a file must carry it along. */
  test: TestScore | null;
}

async function modelOf({ blobId, test }: ExportInput, { store }: Context): Promise<Model> {
  const model = await readModel(store, blobId);
  return test ? amended(model, { history: { test } }) : model;
}

export async function exportModel(input: ExportInput, context: Context) {
  return writeExport(await modelOf(input, context), input.format, input.file);
}

export async function outlineExport(input: ExportInput, context: Context): Promise<ExportOutline> {
  const { files, usage, notes } = await exportFiles(await modelOf(input, context), input.format, input.file);
  return { files: files.map(({ name, bytes }) => ({ name, bytes: bytes.length })), usage, notes };
}

export async function modelSizes({ blobId }: { blobId: number }, { store }: Context): Promise<ModelSizes> {
  const model = await readModel(store, blobId);
  const lengthOf = async (own: Model) => (await encodeModel(own)).length;
  return {
    predictor: predictorBytes(model.predictor),
    training: model.training && (await lengthOf(model)) - (await lengthOf(predictorOnly(model))),
  };
}
