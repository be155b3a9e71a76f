import type { Encoding } from '../../../app/data/encoding.ts';
import { readRowList } from '../../../app/data/order.ts';
import { startHead } from '../../../app/studies/heads/registry.ts';
import { scaleOf } from '../../../app/studies/histograms.ts';
import { type FoldProgress, studyFold, studyMinimality } from '../../../app/studies/incremental/study.ts';
import { batchesOf, encodingOf, shuffleSeedOf } from '../../../app/studies/rows.ts';
import { partitionOf, type RowList, splitFold } from '../../../app/studies/splits/splitter.ts';
import type { Context } from '../context.ts';
import { storedRows } from '../stored-rows.ts';

function studyOf(experimentId: number, context: Pick<Context, 'store' | 'tick'>) {
  const experiment = context.store.experiments.getOfKind('incremental', experimentId);
  const { config, preflight } = experiment;
  const { training } = storedRows(experiment, context);
  const settings = {
    kernel: preflight.kernel,
    parameters: config.learners[0].parameters,
    classes: preflight.classes,
  };
  const encodeAll = (encoding: Encoding) =>
    startHead(preflight.head, preflight.classes.length).lessonsOf(
      [...batchesOf(training, { ...encoding, classes: preflight.classes })].flat(),
    );
  const foldsOf = (rows: RowList) => training.splitter.folds(rows, config.folds, shuffleSeedOf(config, 0));
  return { config, all: training, settings, encodeAll, foldsOf };
}

export function fold(input: { experimentId: number; fold: number }, context: Context<FoldProgress>) {
  const { config, all, settings, encodeAll, foldsOf } = studyOf(input.experimentId, context);
  const folds = foldsOf(readRowList(all.data));
  const examples = encodeAll(
    encodingOf({ ...all, include: partitionOf(folds, input.fold).training }, scaleOf(config)),
  );
  const { training, test } = splitFold(examples, folds, input.fold);
  return context.follow(studyFold(settings, training, test, config.steps));
}

export function minimality({ experimentId }: { experimentId: number }, context: Context<number>) {
  const { config, settings, encodeAll, foldsOf } = studyOf(experimentId, context);
  const examples = encodeAll(context.store.experiments.encodingOf(experimentId));
  const steps = studyMinimality(settings, examples, config.folds, foldsOf);
  return context.follow(steps);
}
