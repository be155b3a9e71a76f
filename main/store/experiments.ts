import type { Encoding } from '../../app/data/encoding.ts';
import { InputError } from '../../app/core/errors.ts';
import type { Experiment, ExperimentSummary } from '../../app/studies/experiment.ts';
import type { Preparation } from '../../app/studies/survey.ts';
import { asJson, type Connection, type Value } from './connection.ts';

/** `owner` is the process that last worked on it. */
export type StoredSummary = ExperimentSummary & { owner: string };
export type StoredExperiment = Omit<Experiment, 'runs'> & StoredSummary;
export type NewExperiment = Pick<Experiment, 'name' | 'config' | 'continues' | 'command'> & Preparation;

const SUMMARY = `e.id, e.name, e.note, e.created_at AS createdAt, d.name AS datasetName, e.config, e.status, e.fraction,
  e.continues, e.owner`;
const FROM = 'FROM experiments e JOIN datasets d ON d.id = e.dataset_id';

const missing = () => new InputError('That experiment is no longer in the workspace.');

export class Experiments {
  private readonly db: Connection;

  constructor(db: Connection) {
    this.db = db;
  }

  list(): StoredSummary[] {
    return this.summaries('TRUE');
  }

  using(datasetId: number): StoredSummary[] {
    return this.summaries('? IN (e.dataset_id, e.test_dataset_id)', datasetId);
  }

  get(id: number): StoredExperiment {
    const sql = `SELECT ${SUMMARY}, e.survey, e.failure, e.command, e.tuning, e.study ${FROM} WHERE e.id = ?`;
    const experiment = this.db
      .records<StoredExperiment>(['config', 'survey', 'failure', 'tuning', 'study'], sql, id)
      .at(0);
    if (!experiment) throw missing();
    return experiment;
  }

  encodingOf(id: number): Encoding {
    const row = this.db
      .records<{ encoding: Encoding }>(['encoding'], 'SELECT encoding FROM experiments WHERE id = ?', id)
      .at(0);
    if (!row) throw missing();
    return row.encoding;
  }

  add({ name, config, continues, command, survey, encoding }: NewExperiment): number {
    const testId = config.test.kind === 'dataset' ? config.test.datasetId : null;
    return this.db.run(
      `INSERT INTO experiments
         (name, created_at, dataset_id, test_dataset_id, continues, command, status, owner, config, survey, encoding)
       VALUES (?, ?, ?, ?, ?, ?, 'running', ?, ?, ?, ?)`,
      ...[name, Date.now(), config.datasetId, testId, continues, command, this.db.workspace.owner],
      ...asJson(config, survey, encoding),
    );
  }

  /** Also makes this process its owner. */
  saveProgress(
    experiment: Pick<Experiment, 'id' | 'status' | 'fraction' | 'failure' | 'tuning' | 'study'>,
  ): void {
    const { id, status, fraction, failure, tuning, study } = experiment;
    this.db.run(
      'UPDATE experiments SET status = ?, fraction = ?, owner = ?, failure = ?, tuning = ?, study = ? WHERE id = ?',
      ...[status, fraction, this.db.workspace.owner, ...asJson(failure, tuning, study), id],
    );
  }

  edit(id: number, { name, note }: { name?: string; note?: string }): void {
    const sql = 'UPDATE experiments SET name = coalesce(?, name), note = coalesce(?, note) WHERE id = ?';
    this.db.run(sql, name ?? null, note ?? null, id);
  }

  delete(id: number): void {
    this.db.run('DELETE FROM experiments WHERE id = ?', id);
    this.db.run(
      'DELETE FROM datasets WHERE blob_id IS NULL AND id NOT IN (SELECT dataset_id FROM experiments)',
    );
  }

  private summaries(condition: string, ...bindings: Value[]): StoredSummary[] {
    const sql = `SELECT ${SUMMARY} ${FROM} WHERE ${condition} ORDER BY e.id DESC`;
    return this.db.records<StoredSummary>(['config'], sql, ...bindings);
  }
}
