import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { decodeModel } from '../../app/models/model-file.ts';
import { Random } from '../../app/core/random.ts';
import { startCli } from '../support/cli.ts';
import { newWorkspace, openWorkbench, resultOf } from '../support/workbench.ts';

const KILLS = 20;
const ROWS = 150_000;

/** Long enough to train for a few checkpoints. */
function startTraining(workspace) {
  const model = path.join(path.dirname(workspace), 'model.budgetron');
  const settings = ['--learner', 'forgetron', '--budget', 4000, '--gamma', 20, '--test-share', 0.02];
  const env = { ...process.env, TMPDIR: path.dirname(workspace) };
  return {
    model,
    ...startCli(
      ['train', `sample:checkerboard:${ROWS}`, ...settings, '--workspace', workspace, '--save', model],
      { env },
    ),
  };
}

/** The stages of the command, each with what the database shows once it has begun. */
const STAGES = {
  import: 'SELECT 1 FROM blobs',
  training: 'SELECT 1 FROM runs',
  checkpointed: "SELECT 1 FROM runs WHERE checkpoint_id IS NOT NULL OR status = 'finished'",
  saving: 'SELECT 1 FROM models',
};
/** The longest wait after each stage's start, in milliseconds. */
const SPANS = { import: 120, training: 1200, checkpointed: 600, saving: 15 };

function query(workspace, sql) {
  const db = new Sqlite(workspace, { fileMustExist: true });
  try {
    return db.prepare(sql).pluck().all();
  } finally {
    db.close();
  }
}

async function reach(workspace, stage) {
  const hasBegun = () =>
    existsSync(`${workspace}-wal`) &&
    query(workspace, 'SELECT 1 FROM sqlite_schema').length &&
    query(workspace, STAGES[stage]).length;
  while (!hasBegun()) await setTimeout(5);
}

test(
  `killed ${KILLS} times at random, it loses no finished work and resumes to the same end`,
  { timeout: 400_000 },
  async () => {
    const reference = newWorkspace();
    const unbroken = startTraining(reference);
    await unbroken.exited;
    const expected = await decodeModel(await readFile(unbroken.model), 'model');
    const expectedRun = (await openWorkbench(reference).call('experiments.get', { id: 1 })).runs[0];
    const random = new Random(6);
    const seen = new Set();

    for (let kill = 0; kill < KILLS; kill++) {
      const workspace = newWorkspace();
      const stage = Object.keys(STAGES)[kill % 4];
      const { child, exited, model } = startTraining(workspace);
      await Promise.race([reach(workspace, stage).catch(() => {}), exited]);
      await setTimeout(random.next() * SPANS[stage]);
      child.kill('SIGKILL');
      await exited;

      expect([
        query(workspace, 'PRAGMA integrity_check'),
        query(workspace, 'PRAGMA foreign_key_check'),
      ]).toEqual([['ok'], []]);
      if (existsSync(model))
        expect((await decodeModel(await readFile(model), 'model')).state).toEqual(expected.state);
      const { call, settled, workbench } = openWorkbench(workspace);
      for (const { description } of await call('datasets.list')) expect(description.rows).toBe(ROWS);
      const [experiment] = await call('experiments.list');
      seen.add(experiment?.status ?? 'nothing');
      if (experiment) {
        if (experiment.status !== 'finished') await call('experiments.resume', { id: experiment.id });
        const [run] = (await settled(experiment)).runs;
        expect(resultOf(run)).toEqual(resultOf(expectedRun));
        const { files } = await call('models.export', { id: run.modelId, format: 'budgetron' });
        expect(
          (await decodeModel(await readFile(workbench.files.pathOf(files[0].token)), 'model')).state,
        ).toEqual(expected.state);
      }
      await workbench.close();
      expect(query(workspace, 'SELECT id FROM blobs').length).toBeLessThanOrEqual(2);
    }
    expect([...seen].sort()).toEqual(['finished', 'interrupted', 'nothing']);
  },
);
