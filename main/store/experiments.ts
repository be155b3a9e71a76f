import { InputError } from '../../app/core/errors.ts';
import type { Encoding } from '../../app/data/encoding.ts';
import { counted } from '../../app/data/wording.ts';
import {
  type Config,
  DEFAULT_COMPARISON,
  DEFAULT_FIT,
  DEFAULT_INCREMENTAL,
} from '../../app/studies/config.ts';
import type {
  DataChoice,
  Experiment,
  ExperimentOf,
  ExperimentRecord,
  ExperimentSummary,
  Kind,
} from '../../app/studies/experiment.ts';
import { findingsOf, kindOf } from '../../app/studies/kinds/registry.ts';
import type { Preparation } from '../../app/studies/preflight.ts';
import { asJson, type Connection, type Value } from './connection.ts';

/** `owner` is the process that last worked on it. */
export type StoredSummary = ExperimentSummary & { owner: string };
type StoredExperiment = Experiment & StoredSummary;
type NewExperiment = Preparation &
  Pick<Experiment, 'name' | 'config' | 'data' | 'continues' | 'continuedModelId' | 'command'>;
/** By the name of each learner that comes from a plug-in. */
export type PluginVersions = Record<string, string>;
type Row = Omit<ExperimentRecord<Config>, 'runs'> & StoredSummary & { findings: object };

const SUMMARY = `e.id, e.parent_id AS parentId, e.name, e.note, e.created_at AS createdAt, d.name AS datasetName, e.config, e.data, e.status, e.fraction,
  e.continues, e.continued_model_id AS continuedModelId, e.owner`;
const FROM = 'FROM experiments e JOIN datasets d ON d.id = e.dataset_id';

const DEFAULTS = {
  comparison: DEFAULT_COMPARISON,
  benchmark: DEFAULT_COMPARISON,
  incremental: DEFAULT_INCREMENTAL,
  fit: DEFAULT_FIT,
};

/** Settings that came after it was stored take their defaults. */
function withDefaults<Stored extends StoredSummary>(stored: Stored): Stored {
  const { config, data } = stored;
  const datasetName = config.kind === 'benchmark' ? counted(data.length, 'data set') : stored.datasetName;
  return { ...stored, kind: config.kind, config: { ...DEFAULTS[config.kind], ...config }, datasetName };
}

/** The first data set and its test set are also in columns of their own, for the foreign keys. */
const dataFields = (data: DataChoice[]) => ({
  dataset_id: data[0].datasetId,
  test_dataset_id: data[0].testId,
  ...asJson({ data }),
});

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

  /** A benchmark's runs are those of its comparisons. It reads every run, so a job that is done per run must not ask. */
  shortfallOf(id: number): Pick<ExperimentSummary, 'failedRuns' | 'cancelledRuns'> {
    const sql = `SELECT total(status = 'failed') AS failedRuns, total(status = 'cancelled') AS cancelledRuns
      FROM runs WHERE experiment_id IN (SELECT id FROM experiments WHERE id = ? OR parent_id = ?)`;
    return this.db.all<{ failedRuns: number; cancelledRuns: number }>(sql, id, id)[0];
  }

  /** The comparisons of a benchmark. */
  partsOf(id: number): number[] {
    return this.summaries('e.parent_id = ?', id).map((part) => part.id);
  }

  /** Makes these comparisons a benchmark's. `command` is the command line that repeats them all. */
  attachParts(parentId: number, parts: number[], command: string): void {
    for (const id of parts) this.db.update('experiments', id, { parent_id: parentId });
    this.db.update('experiments', parentId, { command });
  }

  /** Its runs are stored apart, and are left empty here. */
  get(id: number, { withFindings = true } = {}): StoredExperiment {
    const column = withFindings ? 'e.findings' : `'{}' AS findings`;
    const sql = `SELECT ${SUMMARY}, e.preflight, e.failure, e.command, ${column} ${FROM} WHERE e.id = ?`;
    const row = this.db.records<Row>(['config', 'data', 'preflight', 'failure', 'findings'], sql, id).at(0);
    if (!row) throw missing();
    const { findings, ...record } = withDefaults(row);
    const stored: Omit<Row, 'findings'> = { ...record, ...kindOf(record).findings, ...findings };
    return Object.assign(stored as StoredExperiment, { runs: [] });
  }

  /** The experiment as it began. Every run's job asks for it, so it leaves out the findings, which grow with the runs. */
  getOfKind<Own extends Kind>(kind: Own, id: number): ExperimentOf<Own> {
    const experiment = this.get(id, { withFindings: false });
    if (experiment.kind !== kind) throw new Error(`Experiment ${id} is not of the kind ${kind}.`);
    return experiment as Experiment as ExperimentOf<Own>;
  }

  encodingOf(id: number): Encoding {
    const sql = 'SELECT encoding FROM experiments WHERE id = ?';
    const row = this.db.records<{ encoding: Encoding }>(['encoding'], sql, id).at(0);
    if (!row) throw missing();
    return row.encoding;
  }

  pluginVersionsOf(id: number): PluginVersions {
    const sql = 'SELECT plugin_versions AS versions FROM experiments WHERE id = ?';
    return this.db.records<{ versions: PluginVersions }>(['versions'], sql, id).at(0)?.versions ?? {};
  }

  /** A learner that has a version keeps it. */
  pinPlugins(id: number, versions: PluginVersions): void {
    const sql = 'UPDATE experiments SET plugin_versions = json_patch(?, plugin_versions) WHERE id = ?';
    this.db.run(sql, JSON.stringify(versions), id);
  }

  add(experiment: NewExperiment): number {
    const { name, config, data, continues, continuedModelId, command, preflight, encoding } = experiment;
    return this.db.insert('experiments', {
      ...{ name, created_at: Date.now(), command, status: 'running', owner: this.db.workspace.owner },
      ...{ continues, continued_model_id: continuedModelId ?? null },
      ...dataFields(data),
      ...asJson({ config, preflight, encoding }),
    });
  }

  /** Also makes this process its owner. */
  saveProgress(experiment: Experiment): void {
    const { id, status, fraction, failure } = experiment;
    const outcome = asJson({ failure, findings: findingsOf(experiment) });
    this.db.update('experiments', id, { status, fraction, owner: this.db.workspace.owner, ...outcome });
  }

  /** A pipe's classes and rows are known only as it goes. */
  savePreparation(id: number, { preflight, encoding }: Preparation): void {
    this.db.update('experiments', id, asJson({ preflight, encoding }));
  }

  saveData(id: number, data: DataChoice[]): void {
    this.db.update('experiments', id, dataFields(data));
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
    return this.db.records<StoredSummary>(['config', 'data'], sql, ...bindings).map(withDefaults);
  }
}
