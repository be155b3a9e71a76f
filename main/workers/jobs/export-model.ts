import { exportModel, type ModelFormat } from '../../../app/models/exports/export.ts';
import { writeAtomically } from '../../disk.ts';
import type { Context } from '../context.ts';
import { readModel } from '../stored-models.ts';

/** Gives the files that it wrote: the export, and its feature map where it needs one. */
export async function writeExport(
  input: { blobId: number; format: ModelFormat; file: string },
  { store }: Context,
) {
  const { bytes, featureMap, notes } = exportModel(await readModel(store, input.blobId), input.format);
  await writeAtomically(input.file, [bytes]);
  if (featureMap === null) return { files: [input.file], notes };
  const mapFile = `${input.file}.features.csv`;
  await writeAtomically(mapFile, [featureMap]);
  return { files: [input.file, mapFile], notes };
}
