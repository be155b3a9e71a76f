// A run is fixed by its settings, so its rounds are played again for the log, and the workspace need not keep them.
import { InputError } from '../../../app/core/errors.ts';
import { withOwnEngines } from '../../../app/engine/engine.ts';
import { ROUND_LOG_HEADER, RoundLog } from '../../../app/reports/round-log.ts';
import { summariseRuns } from '../../../app/studies/comparison.ts';
import type { Comparison, Run } from '../../../app/studies/experiment.ts';
import { ProgressiveRun } from '../../../app/studies/progressive.ts';
import { seedOf } from '../../../app/studies/rows.ts';
import { streamOf } from '../../../app/studies/stream.ts';
import { writeAtomically } from '../../disk.ts';
import type { Context } from '../context.ts';
import type { RowProgress } from '../protocol.ts';
import { readModel } from '../stored-models.ts';
import { rowsOfRun } from '../stored-rows.ts';

export interface RoundLogInput {
  experiment: Comparison;
  /** The model that the experiment went on from. */
  modelId?: number;
  file: string;
}

export async function writeRoundLog(
  { experiment, modelId, file }: RoundLogInput,
  context: Context<RowProgress>,
) {
  const { store } = context;
  const { config, preflight } = experiment;
  if (
    !store.datasets.keepsRows(experiment.data[0].datasetId) ||
    (experiment.continues !== null && modelId === undefined)
  ) {
    throw new InputError(
      'This experiment read a pipe or went on from a model, so its rounds cannot be played again. The command line can log them while it trains.',
    );
  }
  const logged = summariseRuns(experiment).flatMap(({ title, runs }) =>
    runs.filter((run) => run.status === 'finished' && run.mistakes !== null).map((run) => ({ title, run })),
  );
  if (!logged.length) throw new InputError('There are no rounds to log: no online learner has finished.');
  const learners = logged.map(({ run }) => run.learner);
  const registry = await context.registryFor(learners, experiment.id);
  const saved = modelId === undefined ? undefined : await readModel(store, store.models.blobOf(modelId));

  let rows = 0;

  function* replay(title: string, stored: Run): Generator<string> {
    const log = new RoundLog(title, stored);
    const { training, encoding } = rowsOfRun(experiment, stored, context);
    const runContext = {
      registry,
      memoryLimit: Infinity,
      stream: config,
      splitter: () => training.splitter,
      onRound: log.onRound,
    };
    const settings = { ...preflight, ...stored, seed: seedOf(config, stored.repeat) };
    const run = ProgressiveRun.start(settings, encoding, runContext, saved);
    for (const batch of streamOf(training, encoding, config, stored.repeat)) {
      context.complete(run.learn(batch));
      rows += batch.length;
      context.tick(() => ({ rows, fraction: rows / (logged.length * preflight.trainingRows) }));
      yield log.take();
    }
    // A plug-in can depend on more than its files, and workspace 2 did not record their version.
    if (stored.learner.plugin && run.progress(1).mistakes !== stored.mistakes) {
      throw new InputError(
        `${title} gave other rounds when it was played again, so they were not logged. Its plug-in has changed, or uses random numbers other than those of setup.random.`,
      );
    }
  }

  function* pieces(): Generator<string> {
    yield ROUND_LOG_HEADER;
    for (const { title, run } of logged) yield* withOwnEngines(replay(title, run));
  }
  await writeAtomically(file, pieces());
}
