import { InputError } from '../core/errors.ts';
import type { Message } from '../core/message.ts';
import { sum } from '../core/statistics.ts';
import { withNewClasses } from '../data/encoding/match-classes.ts';
import { isTable, usedColumns } from '../data/encoding/schema.ts';
import { MAX_EVALUATED_ROWS } from '../data/limits.ts';
import { filteredChunks, type RowFilter, type StoredData } from '../data/order.ts';
import { counted } from '../data/wording.ts';
import type { Deciding } from '../models/decision.ts';
import { type EffectOptions, type Effects, effectsOf } from '../models/effects.ts';
import { evaluate } from '../models/evaluation.ts';
import { type FailureOptions, type Failures, failureTally } from '../models/failures.ts';
import { decidedHead, taskOf } from '../models/head.ts';
import { factsOf, type Model } from '../models/model.ts';
import type { Predictor } from '../models/predictor.ts';
import { ShiftWatch } from '../models/shifts.ts';
import { type Test, testOn, testWarnings } from '../models/testing.ts';
import type { Evaluation, ModelReport } from '../models/views.ts';
import { relay } from '../core/steps.ts';
import { DEFAULT_JUDGING } from './config.ts';
import { allRows, countClasses, differencesOf, heldOutBatches, type Rows } from './rows.ts';
import { testedOn } from './splits/describe.ts';
import { RowSample } from '../models/row-sample.ts';

interface Done {
  rows: number;
  fraction: number;
}

export interface EvaluateOptions extends FailureOptions {
  /** For this evaluation alone, in place of the model's own decision. */
  deciding?: Deciding;
  /** What the user should know about these rows. */
  notes?: Message[];
}

export function rowsToEvaluate(data: StoredData): Rows {
  const { rows } = data.description;
  if (rows <= MAX_EVALUATED_ROWS) return allRows(data);
  throw new InputError(
    `A model is evaluated on at most ${counted(MAX_EVALUATED_ROWS, 'row')}, and this data has ${counted(rows, 'row')}. Evaluate it on a part of them.`,
  );
}

/** Scores a model on held-out rows, and apart from them on any that stand beside them. Yields the rows done. */
export function* testOnRows(predictor: Predictor, rows: Rows): Generator<number, Test> {
  const { clusterOf } = rows.splitter;
  const on = (include: RowFilter) =>
    testOn(predictor, heldOutBatches({ ...rows, include }, predictor.encoding), { clusterOf });
  const test = yield* on(rows.include);
  if (!rows.beside) return test;
  const { examples, metrics, intervals } = (yield* on(rows.beside)).score;
  return { ...test, score: { ...test.score, beside: { examples, metrics, intervals } } };
}

/** Scores a model on labelled rows, and finds where it fails. */
export function* evaluateRows(
  model: Predictor,
  rows: Rows,
  { deciding = DEFAULT_JUDGING, notes = [], by, worst }: EvaluateOptions = {},
): Generator<Done, Evaluation & Failures> {
  const counts = countClasses(rows, model.encoding);
  // A model of format 1 has no positive class, so it takes the rarer one of these rows.
  const decided = { ...model, head: decidedHead(model.head, deciding, model.encoding, counts) };
  const { classes } = withNewClasses(model.encoding, rows.data.description);
  const [{ data, include }, { clusterOf }] = [rows, rows.splitter];
  const tested = {
    description: data.description,
    count: sum(counts),
    chunks: () => filteredChunks(data, include),
    clusterOf,
  };
  const observer = failureTally(tested, taskOf(decided.head, model.encoding.classes.length), classes, {
    by,
    worst,
  });
  const steps = evaluate(decided, classes, heldOutBatches(rows, model.encoding), { clusterOf, observer });
  const { test, ...evaluation } = yield* relay(steps, (done) => ({
    rows: done,
    fraction: done / sum(counts),
  }));
  const part = rows.beside && testedOn(rows.splitter.rule)?.first;
  const warnings = [
    ...(part ? [`These figures are for the held-out rows with ${part}.`] : []),
    ...differencesOf(rows, model.encoding),
  ];
  const watch = new ShiftWatch(model.encoding);
  for (const chunk of model.encoding.summaries ? filteredChunks(rows.data, rows.include) : []) {
    watch.addChunk(chunk, rows.data.description);
    yield { rows: evaluation.score.examples, fraction: 1 };
  }
  const ofDecision = testWarnings(test, decided);
  return {
    ...evaluation,
    ...observer.failures(),
    shifts: watch.shifts(model),
    warnings: [...notes, ...warnings, ...ofDecision],
    decisionWarnings: ofDecision,
  };
}

export function* effectsOnRows(
  predictor: Predictor,
  rows: Rows,
  options: EffectOptions = {},
): Generator<Done, Effects> {
  const sample = new RowSample(predictor.encoding);
  for (const chunk of filteredChunks(rows.data, rows.include)) {
    sample.add(chunk, rows.data.description);
    yield { rows: sample.count, fraction: 0 };
  }
  return yield* relay(effectsOf(predictor, sample, options), (fraction) => ({
    rows: sample.count,
    fraction,
  }));
}

export function* reportOnRows(
  model: Model,
  rows: Rows,
  { name, data, isHeldOut, ...options }: Pick<ModelReport, 'name' | 'data' | 'isHeldOut'> & EvaluateOptions,
): Generator<Done, ModelReport> {
  const { predictor } = model;
  const { encoding } = predictor;
  const half = (start: number) => (done: Done) => ({ ...done, fraction: start + done.fraction / 2 });
  const evaluation = yield* relay(evaluateRows(predictor, rows, options), half(0));
  const positive = evaluation.decision ? evaluation.classes[evaluation.decision.positive] : undefined;
  const effects = encoding.sequence
    ? null
    : yield* relay(effectsOnRows(predictor, rows, { positive }), half(0.5));
  const columns = isTable(encoding)
    ? usedColumns(encoding).length
    : encoding.features - (encoding.without?.length ?? 0);
  return {
    name,
    data,
    isHeldOut,
    notes: options.notes ?? [],
    model: factsOf(model),
    columns,
    label: encoding.label,
    evaluation,
    effects,
  };
}
