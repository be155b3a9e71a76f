import { emptyCurve } from '../../app/metrics/curve.ts';
import type { Run, RunProgress, Split } from '../../app/studies/experiment.ts';
import type { Blobs } from './blobs.ts';
import { asJson, type Connection } from './connection.ts';

/** Where a run goes on from: a model file, and the examples that it had seen before this run began. */
export interface Checkpoint {
  blobId: number | null;
  earlierExamples: number;
}

type Row = Omit<Run, keyof RunProgress> & { progress: Omit<RunProgress, 'curve'> & Partial<RunProgress> };

const PROGRESS_KEYS: (keyof RunProgress)[] = [
  ...(['examples', 'metrics', 'mistakes', 'size', 'bytes', 'trainSeconds'] as const),
  ...(['predictorBytes', 'fraction', 'curve', 'warnings', 'lot', 'regret'] as const),
];

function fieldsOf(run: Omit<Run, 'id'>) {
  const { status, learner, kernel, failure, test } = run;
  const progress = Object.fromEntries(PROGRESS_KEYS.map((key) => [key, run[key]]));
  return { status, ...asJson({ learner, kernel, failure, test, progress }) };
}

export class Runs {
  private readonly db: Connection;
  private readonly blobs: Blobs;

  constructor(db: Connection, blobs: Blobs) {
    this.db = db;
    this.blobs = blobs;
  }

  /** The runs in `withoutCurves` come with empty curves, which are nearly all of a run's bytes. */
  of(experimentId: number, withoutCurves: number[] = []): Run[] {
    return this.select('experiment_id = ?', [experimentId], withoutCurves);
  }

  find(experimentId: number, id: number): Run | undefined {
    return this.select('experiment_id = ? AND r.id = ?', [experimentId, id]).at(0);
  }

  add(experimentId: number, run: Omit<Run, 'id'>, { blobId, earlierExamples }: Checkpoint): number {
    return this.db.insert('runs', {
      ...{ experiment_id: experimentId, variant: run.variant, repeat: run.repeat, fold: run.fold },
      ...{ checkpoint_id: blobId, earlier_examples: earlierExamples, ...fieldsOf(run) },
    });
  }

  save(run: Run): void {
    this.db.update('runs', run.id, fieldsOf(run));
  }

  /** The split of the run that made a model. */
  splitOf(modelId: number): Split | undefined {
    const sql = 'SELECT repeat, fold FROM runs r JOIN models m ON m.run_id = r.id WHERE m.id = ?';
    return this.db.first<Split>(sql, modelId);
  }

  checkpointOf(id: number): Checkpoint {
    const sql = 'SELECT checkpoint_id AS blobId, earlier_examples AS earlierExamples FROM runs WHERE id = ?';
    return this.db.first<Checkpoint>(sql, id) ?? { blobId: null, earlierExamples: 0 };
  }

  setCheckpoint(id: number, blobId: number | null): void {
    this.db.update('runs', id, { checkpoint_id: blobId });
    if (blobId !== null) this.blobs.release(blobId);
  }

  private select(condition: string, bindings: number[], withoutCurves: number[] = []): Run[] {
    const sql = `SELECT r.id, variant, repeat, fold, learner, kernel, status, failure, test, m.id AS modelId,
        iif(r.id IN (SELECT value FROM json_each(?)), json_remove(progress, '$.curve'), progress) AS progress
      FROM runs r LEFT JOIN models m ON m.run_id = r.id WHERE ${condition} ORDER BY r.id`;
    const stored = ['learner', 'kernel', 'failure', 'test', 'progress'] as const;
    return this.db
      .records<Row>(stored, sql, JSON.stringify(withoutCurves), ...bindings)
      .map(({ progress, ...run }) => ({ ...run, ...progress, curve: progress.curve ?? emptyCurve() }));
  }
}
