import { type Encoding, fitEncoding } from '../../../app/data/encoding.ts';
import { filteredChunks, readLabels } from '../../../app/data/order.ts';
import { assignFolds, splitFold } from '../../../app/studies/folds.ts';
import { type FoldProgress, studyFold, studyMinimality } from '../../../app/studies/incremental/study.ts';
import { batchesOf } from '../../../app/studies/rows.ts';
import type { Context } from '../context.ts';
import { storedRows } from '../stored-rows.ts';

function studyOf(experimentId: number, context: Pick<Context, 'store' | 'tick'>) {
  const { config, survey } = context.store.experiments.getOfKind('incremental', experimentId);
  const { training } = storedRows(config, context);
  const settings = {
    kernel: survey.kernel,
    parameters: config.learners[0].parameters,
    classes: survey.classes,
  };
  const encodeAll = (encoding: Encoding) =>
    [...batchesOf(training, { ...encoding, classes: survey.classes })].flat();
  return { config, data: training.data, settings, encodeAll };
}

export function fold(input: { experimentId: number; fold: number }, context: Context<FoldProgress>) {
  const { config, data, settings, encodeAll } = studyOf(input.experimentId, context);
  const folds = assignFolds(readLabels(data), config.folds, config.order, config.seed);
  const trainingChunks = filteredChunks(data, (row) => folds.foldOf[row] !== input.fold);
  const examples = encodeAll(fitEncoding(data.description, trainingChunks, config.scale));
  const { training, test } = splitFold(examples, folds, input.fold);
  return context.complete(studyFold(settings, training, test, config.steps), (progress) => progress);
}

export function minimality({ experimentId }: { experimentId: number }, context: Context<number>) {
  const { config, settings, encodeAll } = studyOf(experimentId, context);
  const examples = encodeAll(context.store.experiments.encodingOf(experimentId));
  const steps = studyMinimality(settings, examples, config.folds, config.order, config.seed);
  return context.complete(steps, (fraction) => fraction);
}
