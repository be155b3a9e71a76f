import path from 'node:path';
import type { Input } from '../../app/contract.ts';
import { MODEL_EXTENSION } from '../../app/models/model.ts';
import type { ModelSummary } from '../../app/models/views.ts';
import type { JobInput, JobResult } from '../workers/protocol.ts';
import type { FileOrigin } from '../workers/sources.ts';
import type { Services } from './services.ts';

export type ModelFormat = Input<'models.export'>['format'];
export const EXTENSIONS: Record<ModelFormat, string> = {
  budgetron: MODEL_EXTENSION,
  libsvm: '.model',
  onnx: '.onnx',
};

type ModelJob = 'supportSet' | 'evaluate' | 'inputFields' | 'explain' | 'predict';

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

  /** Gives the paths of the files that it wrote. */
  async export(id: number, format: ModelFormat, file: string): Promise<{ files: string[]; notes: string[] }> {
    const { store, tasks } = this.services;
    const blobId = store.models.blobOf(id);
    if (format !== 'budgetron') return tasks.run('exportModel', { blobId, format, file });
    await tasks.run('saveModel', { blobId, file });
    return { files: [file], notes: [] };
  }

  delete(id: number): void {
    const { store, change, emit, tidy } = this.services;
    const { experimentId } = store.models.get(id);
    change(['models'], () => store.models.delete(id));
    if (experimentId !== null) emit({ type: 'experiment', id: experimentId });
    tidy();
  }
}
