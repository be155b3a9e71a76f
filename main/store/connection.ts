import type { RunResult, Statement } from 'better-sqlite3';
import { type Database, explainSqliteError, type Workspace } from './open.ts';

export type Value = string | number | null | Uint8Array;

const READER_WAIT_MS = 20;

/** By column. Only the names go into the statement's text, and those are never the user's. */
type Fields = Record<string, Value>;

export const asJson = (fields: object): Fields =>
  Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, JSON.stringify(value)]));

/** One thread's connection. Statements are prepared once, and SQLite's errors come out in plain words. */
export class Connection {
  readonly workspace: Workspace;
  private readonly db: Database;
  private readonly statements = new Map<string, Statement>();

  constructor(db: Database, workspace: Workspace) {
    this.db = db;
    this.workspace = workspace;
  }

  all<Row>(sql: string, ...bindings: Value[]): Row[] {
    return this.explained(() => this.prepared(sql).all(...bindings) as Row[]);
  }

  first<Row>(sql: string, ...bindings: Value[]): Row | undefined {
    return this.all<Row>(sql, ...bindings).at(0);
  }

  /** Rows whose named fields are stored as JSON. */
  records<Row>(jsonFields: readonly (keyof Row & string)[], sql: string, ...bindings: Value[]): Row[] {
    const rows = this.all<Record<string, unknown>>(sql, ...bindings);
    for (const row of rows) for (const field of jsonFields) row[field] = JSON.parse(String(row[field]));
    return rows as Row[];
  }

  run(sql: string, ...bindings: Value[]): RunResult {
    return this.explained(() => this.prepared(sql).run(...bindings));
  }

  /** Gives the new row's id. */
  insert(table: string, fields: Fields): number {
    const names = Object.keys(fields);
    const sql = `INSERT INTO ${table} (${names.join()}) VALUES (${names.map(() => '?').join()})`;
    return Number(this.run(sql, ...Object.values(fields)).lastInsertRowid);
  }

  update(table: string, id: number, fields: Fields): void {
    const changes = Object.keys(fields).map((name) => `${name} = ?`);
    this.run(`UPDATE ${table} SET ${changes.join()} WHERE id = ?`, ...Object.values(fields), id);
  }

  /** All or nothing. It takes the write lock at once, so it never fails halfway for want of it. */
  transaction<Result>(work: () => Result): Result {
    return this.explained(() => this.db.transaction(work).immediate());
  }

  exec(sql: string): void {
    this.explained(() => this.db.exec(sql));
  }

  pragma(source: string): unknown {
    return this.explained(() => this.db.pragma(source, { simple: true }));
  }

  /** Moves the log into the file, as far as its readers allow. The rest waits for the next time. */
  checkpoint(): void {
    this.pragma('wal_checkpoint(PASSIVE)');
    // Emptying the log keeps all writers out while it waits for the readers, one of which may be another program.
    const patience = Number(this.pragma('busy_timeout'));
    this.pragma(`busy_timeout = ${READER_WAIT_MS}`);
    try {
      this.pragma('wal_checkpoint(TRUNCATE)');
    } finally {
      this.pragma(`busy_timeout = ${patience}`);
    }
  }

  close(): void {
    this.db.close();
  }

  private prepared(sql: string): Statement {
    const statement = this.statements.get(sql) ?? this.db.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  private explained<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw explainSqliteError(error, this.workspace.file);
    }
  }
}
