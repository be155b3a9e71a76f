// Workspace 2 keeps scores and curves by metric, cross-validates, and has a checksum on what it stores.
import type { Database } from 'better-sqlite3';
import { curveFromFormat1 } from '../../app/metrics/curve.ts';
import type { ErrorCounts } from '../../app/models/views.ts';
import { type Source, spellFlags, testFileFlags } from '../../app/studies/command.ts';
import type { RunProgress } from '../../app/studies/experiment.ts';

const TABLES = `
  -- The CRC-32 of the bytes. Null for a part that version 1 wrote.
  ALTER TABLE blob_parts ADD COLUMN checksum INTEGER;
  ALTER TABLE runs ADD COLUMN fold INTEGER;
  ALTER TABLE experiments ADD COLUMN continued_model_id INTEGER REFERENCES models ON DELETE SET NULL;

  -- A benchmark has a comparison for each data set. It is whole or gone: it goes with any of them, and they with it.
  ALTER TABLE experiments ADD COLUMN parent_id INTEGER REFERENCES experiments ON DELETE CASCADE;
  CREATE INDEX experiments_by_parent ON experiments (parent_id);
  CREATE TRIGGER delete_parent AFTER DELETE ON experiments BEGIN DELETE FROM experiments WHERE id = old.parent_id; END;

  -- What each kind of experiment finds besides its runs, such as the tuning of a comparison.
  ALTER TABLE experiments ADD COLUMN findings TEXT NOT NULL DEFAULT '{}';
  UPDATE experiments SET findings = json_object('tuning', json(tuning), 'study', json(study));
  ALTER TABLE experiments DROP COLUMN tuning;
  ALTER TABLE experiments DROP COLUMN study;

  UPDATE experiments SET survey = json_set(survey, '$.label', encoding ->> 'label', '$.trainingCounts', json('[]'),
    '$.testCounts', json('[]'), '$.calibrated', json('false'), '$.decision', json('null'));
  UPDATE models SET facts = json_set(facts, '$.calibrated', json('false'), '$.decision', json('null'));
`;

type OldFindings = { tuning: { trials: { mistakeRate: number | null }[] }[] };

/** Rewrites one column of JSON, a row at a time. */
export function rewrite(
  db: Database,
  table: string,
  column: string,
  upgrade: (old: never) => object | null,
): void {
  const read = db.prepare<[number], string>(`SELECT ${column} FROM ${table} WHERE id = ?`).pluck();
  const write = db.prepare(`UPDATE ${table} SET ${column} = ? WHERE id = ?`);
  for (const id of db.prepare<[], number>(`SELECT id FROM ${table}`).pluck().all()) {
    write.run(JSON.stringify(upgrade(JSON.parse(read.get(id) ?? 'null') as never)), id);
  }
}

/** Version 1 left out how the test file was read, so its command could test on the training sheet. */
function completeCommands(db: Database): void {
  const read = db
    .prepare<[number], string>(
      `SELECT json_object('source', source, 'options', json(options), 'description', json(outline))
    FROM datasets WHERE id = ?`,
    )
    .pluck();
  const sourceOf = (id: number) => JSON.parse(read.get(id) ?? 'null') as Source;
  const tested = db.prepare<[], { id: number; data: number; test: number }>(
    'SELECT id, dataset_id AS data, test_dataset_id AS test FROM experiments WHERE test_dataset_id',
  );
  for (const { id, data, test } of tested.all()) {
    const missing = spellFlags(testFileFlags({ data: sourceOf(data), test: sourceOf(test) }).slice(1));
    if (missing)
      db.prepare('UPDATE experiments SET command = command || ? WHERE id = ?').run(` ${missing}`, id);
  }
}

export function toVersion2(db: Database): void {
  db.exec(TABLES);
  completeCommands(db);
  rewrite(db, 'runs', 'progress', (old: Pick<RunProgress, 'examples' | 'mistakes' | 'curve'>) => {
    const { examples, mistakes, curve } = old;
    const metrics = mistakes === null || !examples ? {} : { error: mistakes / examples };
    return { ...old, metrics, curve: curveFromFormat1(curve, mistakes === null) };
  });
  rewrite(
    db,
    'runs',
    'test',
    (old: ErrorCounts | null) => old && { ...old, metrics: { error: old.errors / old.examples } },
  );
  rewrite(db, 'experiments', 'findings', (old: OldFindings) => ({
    ...old,
    tuning: old.tuning.map((one) => ({
      ...one,
      trials: one.trials.map((trial) => ({ ...trial, score: trial.mistakeRate })),
    })),
  }));
}
