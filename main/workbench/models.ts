import path from 'node:path';
import { InputError } from '../../app/core/errors.ts';
import type { Message } from '../../app/core/message.ts';
import type { Decision } from '../../app/models/decision.ts';
import { EXPORT_FORMATS, type ExportFormat, type ExportOutline } from '../../app/models/exports/formats.ts';
import { rowsIn, trainedOnWarning } from '../../app/models/history.ts';
import { rememberedNote } from '../../app/models/lot.ts';
import { MODEL_EXTENSION } from '../../app/models/model.ts';
import type { ModelSummary } from '../../app/models/views.ts';
import type { EvaluateOptions } from '../../app/studies/evaluate-rows.ts';
import type { Fit, Run } from '../../app/studies/experiment.ts';
import type { FileOrigin } from '../origins.ts';
import type { JobInput, JobName, JobResult } from '../workers/job-types.ts';
import type { Services } from './services.ts';

export type ModelFormat = 'budgetron' | ExportFormat;

type ModelJob = { [Name in JobName]: JobInput<Name> extends { blobId: number } ? Name : never }[JobName];

/** With `heldOut`, the rows of that data set which the model's own run was tested on. */
type Judged = { datasetId: number; heldOut?: boolean } & Omit<EvaluateOptions, 'notes'>;

export class ModelService {
  private readonly services: Services;

  constructor(services: Services) {
    this.services = services;
  }

  async open(origin: FileOrigin): Promise<ModelSummary> {
    const { store, tasks, change } = this.services;
    const written = await tasks.run('openModel', origin);
    const name = path.basename(origin.name, MODEL_EXTENSION);
    return store.models.get(change(['models'], () => store.models.add(name, null, written)));
  }

  /** Runs a job on the model. */
  ask<Name extends ModelJob>(
    name: Name,
    id: number,
    input: Omit<JobInput<Name>, 'blobId'>,
    task?: string,
  ): Promise<JobResult<Name>> {
    const { store, tasks } = this.services;
    return tasks.run(name, { ...input, blobId: store.models.blobOf(id) } as JobInput<Name>, task);
  }

  evaluate(id: number, judged: Judged, task?: string) {
    return this.ask('evaluate', id, this.rowsOf(id, judged), task);
  }

  /** Writes the report, and gives the evaluation that it holds. With `fit`, it tells how the model was found too. */
  report(id: number, judged: Judged, { file, fit }: { file: string; fit?: Fit }, task?: string) {
    const { models, datasets } = this.services.store;
    const names = { name: models.get(id).name, data: datasets.get(judged.datasetId).name };
    return this.ask('writeReport', id, { ...this.rowsOf(id, judged), ...names, file, fit }, task);
  }

  private rowsOf(id: number, { heldOut, ...judged }: Judged): Omit<JobInput<'evaluate'>, 'blobId'> {
    const { datasetId } = judged;
    const { store } = this.services;
    const { experimentId, origins } = store.models.get(id);
    const split = store.runs.splitOf(id);
    const experiment = experimentId === null ? undefined : store.experiments.get(experimentId);
    const isOwnData = experiment?.data[0].datasetId === datasetId;
    if (heldOut) {
      // A cross-validated fit trains its model on all the rows, so its run has no fold.
      const holdsOut = isOwnData && ('share' in experiment.config.test || split?.fold !== null);
      if (experimentId === null || !split || !holdsOut) {
        throw new InputError('No rows of that data set were held out from this model.', 'datasetId');
      }
      return { ...judged, heldOutBy: { experimentId, split } };
    }
    const { name, description } = store.datasets.get(datasetId);
    // A model from a file knows its training data by name alone.
    const origin = isOwnData
      ? origins.at(-1)
      : origins.find((own) => own.data === name && rowsIn(own) <= description.rows);
    const notes = origin ? [trainedOnWarning(origin, description.rows, isOwnData)] : [];
    return { ...judged, notes };
  }

  /** For a run on a pipe, whose held-out data can be read only once it has ended. */
  async testRun(run: Run, modelId: number, datasetId: number, task?: string): Promise<Message[]> {
    const { store, change } = this.services;
    const { score, metrics, intervals, warnings } = await this.evaluate(modelId, { datasetId }, task);
    change(['experiments', 'models'], () =>
      store.runs.save(Object.assign(run, { test: { ...score, metrics, intervals } })),
    );
    return warnings;
  }

  async decide(id: number, decision: Decision): Promise<ModelSummary> {
    const { store, change, tidy } = this.services;
    const blobId = store.models.blobOf(id);
    const written = await this.ask('setDecision', id, { decision });
    // A fit may have put a better model in its place meanwhile.
    if (store.models.blobOf(id) !== blobId) {
      store.blobs.abandon(written.blobId);
      return this.decide(id, decision);
    }
    change(['models'], () => store.models.replace(id, written, { isAltered: true }));
    tidy();
    return store.models.get(id);
  }

  /** What to call the model's file. Source code is imported by its name, so that has only letters, digits and underscores. */
  fileOf(id: number, format: ModelFormat): [title: string, extension: string] {
    const { name } = this.services.store.models.get(id);
    if (format === 'budgetron') return [name, MODEL_EXTENSION];
    const { extension } = EXPORT_FORMATS[format];
    if (format === 'predictor') return [`${name} predictor`, extension];
    const words =
      name
        // "Fit on loans.csv" is called after its data.
        .replace(/^.*? on (?=\S)|\.\w+/g, '')
        .normalize('NFKD')
        .replace(/\p{M}/gu, '')
        .toLowerCase()
        .match(/[a-z][a-z\d]*/g) ?? [];
    return [[...words.slice(0, 2), 'model'].join('_').slice(0, 40), extension];
  }

  outlineExport(id: number, format: ExportFormat, task?: string): Promise<ExportOutline> {
    const { test } = this.services.store.models.get(id);
    return this.ask('outlineExport', id, { test, format, file: this.fileOf(id, format).join('') }, task);
  }

  /** Gives the paths of the files that it wrote. */
  async export(id: number, format: ModelFormat, file: string): Promise<{ files: string[]; notes: string[] }> {
    const { test, remembered } = this.services.store.models.get(id);
    if (format !== 'budgetron') return this.ask('exportModel', id, { format, file, test });
    await this.ask('saveModel', id, { file, test });
    return { files: [file], notes: remembered ? [rememberedNote(remembered)] : [] };
  }

  delete(id: number): void {
    const { store, change, emit, tidy } = this.services;
    const { experimentId } = store.models.get(id);
    change(['models'], () => store.models.delete(id));
    if (experimentId !== null) emit({ type: 'experiment', id: experimentId });
    tidy();
  }
}
