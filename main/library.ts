// The entry of `import … from 'budgetron'`. It loads no Electron or SQLite, Skia only for a report, and runs on Node 20 too.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { ReadOptions } from '../app/data/dataset.ts';
import type { LearnerDefinition } from '../app/learners/kit/learner.ts';
import type { Plugin } from '../app/learners/plugin.ts';
import { Data } from '../app/library/data.ts';
import { fitData, type FitOptions, type FittedModel } from '../app/library/fit.ts';
import type { Label } from '../app/library/learn.ts';
import { type Host, OnlineModel } from '../app/library/model.ts';
import { type ModelOptions, registryWith, startRun } from '../app/library/model-options.ts';
import { decodeModel } from '../app/models/model-file.ts';
import { explainFileError, fileBytes, writeAtomically } from './disk.ts';
import { writeExport } from './model-files.ts';
import { VERSION } from './version.ts';

export * from '../app/index.ts';
export type { ExportFormat, WrittenExport } from '../app/models/exports/formats.ts';

const HOST: Host = {
  version: VERSION,
  writeFile: (file, bytes) => writeAtomically(file, [bytes]),
  writeExport,
  writeReport: async (report, file) =>
    (await import('./workers/jobs/publish.ts')).writeModelReport(report, file),
};

/** A model that has learned nothing yet. */
export function createModel(options: ModelOptions & { target: 'number' }): OnlineModel<number>;
export function createModel(options?: ModelOptions): OnlineModel;
export function createModel(options: ModelOptions = {}): OnlineModel<Label> {
  const { run, warnings } = startRun(options);
  return new OnlineModel(HOST, run, { warnings });
}

/** A small, accurate model of the data, with nothing to tune. It works on the calling thread, and pauses often. */
export function fit(data: Data, options: FitOptions = {}): Promise<FittedModel> {
  return fitData(HOST, data, options);
}

/** Opens a model file, or its bytes. A model of your own learner predicts without it, and needs it only to go on learning. */
export async function loadModel<Answer extends Label = string>(
  file: string | Uint8Array,
  { learner }: { learner?: LearnerDefinition | Plugin } = {},
): Promise<OnlineModel<Answer>> {
  const name = typeof file === 'string' ? file : 'The model';
  const bytes =
    typeof file === 'string'
      ? await readFile(file).catch((error: unknown) => Promise.reject(explainFileError(error, 'read', name)))
      : file;
  return new OnlineModel(HOST, await decodeModel(bytes, name), {
    registry: registryWith(learner ? [learner] : []),
  });
}

/** Reads a data file of any supported format into memory. Test data should be read `like` its training data or model. */
export function readData(
  file: string,
  { like, ...options }: ReadOptions & { like?: Data | OnlineModel<Label> } = {},
): Promise<Data> {
  const columns = like instanceof OnlineModel ? like.trainingColumns : like?.description;
  return Data.read({ name: path.basename(file), bytes: fileBytes(file) }, options, columns);
}
