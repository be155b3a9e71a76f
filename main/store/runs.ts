import type { Run, RunProgress, Split } from '../../app/studies/experiment.ts';
import type { Blobs } from './blobs.ts';
import { asJson, type Connection } from './connection.ts';

/** Where a run goes on from: a model file, and the examples that it had seen before this run began. */
export interface Checkpoint {
  blobId: number | null;
  earlierExamples: number;
}

type Row = Omit<Run, keyof RunProgress> & { progress: RunProgress };

function fieldsOf(run: Omit<Run, 'id'>) {
  const {
    examples,
    isBatch,
    metrics,
    mistakes,
    size,
    bytes,
    trainSeconds,
    fraction,
    curve,
    warnings,
    warningParts,
  } = run;
  const progress: RunProgress = {
    ...{ examples, isBatch, metrics, mistakes, size, bytes, trainSeconds, fraction, curve },
    warnings,
    warningParts,
  };
  return [run.status, ...asJson(run.learner, run.kernel, run.failure, run.test, progress)];
}

export class Runs {
  private readonly db: Connection;
  private readonly blobs: Blobs;

  constructor(db: Connection, blobs: Blobs) {
    this.db = db;
    this.blobs = blobs;
  }

  of(experimentId: number): Run[] {
    const sql = `SELECT r.id, variant, repeat, fold, learner, kernel, status, failure, test, progress, m.id AS modelId
      FROM runs r LEFT JOIN models m ON m.run_id = r.id WHERE experiment_id = ? ORDER BY r.id`;
    const rows = this.db.records<Row>(
      ['learner', 'kernel', 'failure', 'test', 'progress'],
      sql,
      experimentId,
    );
    return rows.map(({ progress, ...run }) => ({ ...run, ...progress }));
  }

  add(experimentId: number, run: Omit<Run, 'id'>, { blobId, earlierExamples }: Checkpoint): number {
    return this.db.run(
      `INSERT INTO runs
         (experiment_id, variant, repeat, fold, checkpoint_id, earlier_examples, status, learner, kernel, failure, test, progress)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[experimentId, run.variant, run.repeat, run.fold, blobId, earlierExamples, ...fieldsOf(run)],
    );
  }

  save(run: Run): void {
    const sql =
      'UPDATE runs SET status = ?, learner = ?, kernel = ?, failure = ?, test = ?, progress = ? WHERE id = ?';
    this.db.run(sql, ...fieldsOf(run), run.id);
  }

  /** The split of the run that made a model. */
  splitOf(modelId: number): Split | undefined {
    return this.db
      .all<Split>('SELECT repeat, fold FROM runs r JOIN models m ON m.run_id = r.id WHERE m.id = ?', modelId)
      .at(0);
  }

  checkpointOf(id: number): Checkpoint {
    const sql = 'SELECT checkpoint_id AS blobId, earlier_examples AS earlierExamples FROM runs WHERE id = ?';
    return this.db.all<Checkpoint>(sql, id).at(0) ?? { blobId: null, earlierExamples: 0 };
  }

  setCheckpoint(id: number, blobId: number | null): void {
    this.db.run('UPDATE runs SET checkpoint_id = ? WHERE id = ?', blobId, id);
    if (blobId !== null) this.blobs.release(blobId);
  }
}
