import { DEFAULT_SETTINGS, MOST_MEMORY_MIB, type Settings } from '../../app/studies/workspace-settings.ts';
import { Blobs } from './blobs.ts';
import { Connection } from './connection.ts';
import { Datasets } from './datasets.ts';
import { Experiments } from './experiments.ts';
import { Models } from './models.ts';
import { connect, type Database, openDatabase, type Workspace } from './open.ts';
import { Runs } from './runs.ts';

/** A workspace's tables. Workers read them and write blobs; only the main thread changes the rest, through `write`. */
export class Store {
  readonly db: Connection;
  readonly blobs: Blobs;
  readonly datasets: Datasets;
  readonly experiments: Experiments;
  readonly runs: Runs;
  readonly models: Models;
  private knownRevision: number;

  private constructor(database: Database, workspace: Workspace) {
    this.db = new Connection(database, workspace);
    this.blobs = new Blobs(this.db);
    this.datasets = new Datasets(this.db, this.blobs);
    this.experiments = new Experiments(this.db);
    this.runs = new Runs(this.db, this.blobs);
    this.models = new Models(this.db, this.blobs);
    this.knownRevision = this.revision();
  }

  /** For the main thread: checks the file, and creates or migrates it. */
  static open(workspace: Workspace): Store {
    const database = openDatabase(workspace);
    // Moving a durable workspace's log into its file waits for the disk, so the workers do that.
    if (workspace.durable) database.pragma('wal_autocheckpoint = 0');
    return new Store(database, workspace);
  }

  static forWorker(workspace: Workspace): Store {
    return new Store(connect(workspace), workspace);
  }

  write<Result>(change: () => Result): Result {
    const result = this.db.transaction(() => {
      this.db.run('UPDATE revision SET number = number + 1');
      return change();
    });
    this.knownRevision++;
    return result;
  }

  /** Whether another process has written since the last call. */
  changedElsewhere(): boolean {
    const known = this.knownRevision;
    this.knownRevision = this.revision();
    return this.knownRevision !== known;
  }

  settings(): Settings {
    const sql = 'SELECT json_group_object(name, json(value)) AS saved FROM settings';
    const stored = { ...DEFAULT_SETTINGS, ...this.db.records<{ saved: object }>(['saved'], sql)[0].saved };
    // Workspace 1 took any limit.
    return { ...stored, memoryLimitMiB: Math.min(stored.memoryLimitMiB, MOST_MEMORY_MIB) };
  }

  saveSettings(settings: Settings): void {
    for (const [name, value] of Object.entries(settings)) {
      this.db.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', name, JSON.stringify(value));
    }
  }

  private revision(): number {
    return this.db.all<{ number: number }>('SELECT number FROM revision')[0].number;
  }
}
