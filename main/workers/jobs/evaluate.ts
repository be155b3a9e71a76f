// A model on rows: its scores, its columns' effects, and the report of both.
import type { Message } from '../../../app/core/message.ts';
import { trainingColumnsOf } from '../../../app/data/encoding.ts';
import { type EffectOptions, effectsOf } from '../../../app/models/effects.ts';
import type { ReadOptions } from '../../../app/data/dataset.ts';
import {
  effectsOnRows,
  type EvaluateOptions,
  evaluateRows,
  reportOnRows,
  rowsToEvaluate,
} from '../../../app/studies/evaluate-rows.ts';
import type { Fit, Split } from '../../../app/studies/experiment.ts';
import type { DataOrigin } from '../../origins.ts';
import type { Context } from '../context.ts';
import type { RowProgress } from '../protocol.ts';
import { openOrigin } from '../sources.ts';
import { readModel } from '../stored-models.ts';
import { storedRows } from '../stored-rows.ts';
import { RowSample } from '../../../app/models/row-sample.ts';

interface OnRows {
  blobId: number;
  datasetId: number;
  /** Takes only the rows that this run of an experiment was tested on. */
  heldOutBy?: { experimentId: number; split: Split };
}

function rowsOf({ datasetId, heldOutBy }: OnRows, context: Context<RowProgress>) {
  const { store } = context;
  const heldOut =
    heldOutBy && storedRows(store.experiments.get(heldOutBy.experimentId), context, heldOutBy.split).test;
  return heldOut ?? rowsToEvaluate(store.datasets.open(datasetId));
}

export async function evaluateModel(input: OnRows & EvaluateOptions, context: Context<RowProgress>) {
  const { predictor } = await readModel(context.store, input.blobId);
  return context.follow(evaluateRows(predictor, rowsOf(input, context), input));
}

export async function effects(input: OnRows & EffectOptions, context: Context<RowProgress>) {
  const { predictor } = await readModel(context.store, input.blobId);
  return context.follow(effectsOnRows(predictor, rowsOf(input, context), input));
}

/** It stores no row, and needs no labels. */
export async function effectsOnFile(
  input: { blobId: number; origin: DataOrigin; options: ReadOptions } & EffectOptions,
  context: Context<RowProgress>,
) {
  const { predictor } = await readModel(context.store, input.blobId);
  const purpose = { like: trainingColumnsOf(predictor.encoding), labels: 'optional' } as const;
  const reading = await openOrigin(input.origin, input.options, purpose, context);
  const sample = new RowSample(predictor.encoding);
  for await (const chunk of reading.chunks) {
    sample.add(chunk, reading.describe());
    context.tick(() => ({ rows: sample.count, fraction: reading.fraction() }));
  }
  const rows = sample.count;
  const found = context.complete(effectsOf(predictor, sample, input), (fraction) => ({ rows, fraction }));
  const readingWarnings: Message[] = reading.describe().warnings;
  return { ...found, readingWarnings };
}

/** Gives the evaluation that the report holds. */
export async function writeReport(
  input: OnRows & EvaluateOptions & { name: string; data: string; file: string; fit?: Fit },
  context: Context<RowProgress>,
) {
  const model = await readModel(context.store, input.blobId);
  const about = { ...input, isHeldOut: input.heldOutBy !== undefined };
  const report = context.follow(reportOnRows(model, rowsOf(input, context), about));
  await (await import('./publish.ts')).writeModelReport(report, input.file, input.fit);
  return report.evaluation;
}
