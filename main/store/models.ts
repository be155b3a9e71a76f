import { InputError } from '../../app/core/errors.ts';
import type { ModelFacts, ModelSummary } from '../../app/models/views.ts';
import type { Blobs } from './blobs.ts';
import { asJson, type Connection, type Value } from './connection.ts';

/** A model file that a worker has written into the workspace. */
export interface WrittenModel {
  blobId: number;
  facts: ModelFacts;
}

type Row = Omit<ModelSummary, keyof ModelFacts> & {
  facts: ModelFacts & { isAltered?: true };
  test: ModelFacts['test'];
};

/** A model that was opened from a file has no run, so its date and its score are those that the file gives. */
function summaryOf({ facts: { isAltered, ...facts }, ...row }: Row): ModelSummary {
  if (row.experimentId !== null) return { ...facts, ...row, test: isAltered ? null : row.test };
  const createdAt = Date.parse(facts.origins.at(-1)?.date ?? '') || row.createdAt;
  return { ...facts, ...row, createdAt, test: facts.test ?? null };
}

const missing = () => new InputError('That model is no longer in the workspace.');

export class Models {
  private readonly db: Connection;
  private readonly blobs: Blobs;

  constructor(db: Connection, blobs: Blobs) {
    this.db = db;
    this.blobs = blobs;
  }

  list(): ModelSummary[] {
    return this.select('TRUE');
  }

  get(id: number): ModelSummary {
    const model = this.select('m.id = ?', id).at(0);
    if (!model) throw missing();
    return model;
  }

  blobOf(id: number): number {
    const row = this.db.first<{ blob_id: number }>('SELECT blob_id FROM models WHERE id = ?', id);
    if (!row) throw missing();
    return row.blob_id;
  }

  add(name: string, runId: number | null, { blobId, facts }: WrittenModel): number {
    this.blobs.release(blobId);
    const fields = { name, created_at: Date.now(), run_id: runId, blob_id: blobId, ...asJson({ facts }) };
    return this.db.insert('models', fields);
  }

  /** Once altered, a model is not one that its run tested, so the run's test score is no longer shown with it. */
  replace(id: number, { blobId, facts }: WrittenModel, marks: { isAltered?: true } = {}): void {
    this.blobs.release(blobId);
    const isAltered = marks.isAltered ?? this.storedFacts('id', id)?.isAltered;
    this.db.update('models', id, { blob_id: blobId, ...asJson({ facts: { ...facts, isAltered } }) });
  }

  /** The threshold or cost that the user has set on a run's model, if any. */
  keptDecisionOf(runId: number): ModelFacts['decision'] {
    const facts = this.storedFacts('run_id', runId);
    return facts?.isAltered ? facts.decision : null;
  }

  rename(id: number, name: string): void {
    this.db.update('models', id, { name });
  }

  /** From now on it outlasts its run, like a model that was opened from a file. */
  detach(id: number): void {
    this.db.update('models', id, { run_id: null });
  }

  delete(id: number): void {
    this.db.run('DELETE FROM models WHERE id = ?', id);
  }

  private storedFacts(key: 'id' | 'run_id', value: number): Row['facts'] | undefined {
    return this.db.records<Row>(['facts'], `SELECT facts FROM models WHERE ${key} = ?`, value).at(0)?.facts;
  }

  private select(condition: string, ...bindings: Value[]): ModelSummary[] {
    const sql = `SELECT m.id, name, created_at AS createdAt, experiment_id AS experimentId, facts, coalesce(test, 'null') AS test
      FROM models m LEFT JOIN runs r ON r.id = m.run_id WHERE ${condition} ORDER BY m.id DESC`;
    return this.db.records<Row>(['facts', 'test'], sql, ...bindings).map(summaryOf);
  }
}
