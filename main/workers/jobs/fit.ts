// The parts of a fit, each of which can have a worker to itself.
import { type Warned, warned } from '../../../app/data/wording.ts';
import type { Model } from '../../../app/models/model.ts';
import { testBaselines, testOn, testWarnings } from '../../../app/models/testing.ts';
import type { TestScore } from '../../../app/models/views.ts';
import type { Fit, Run } from '../../../app/studies/experiment.ts';
import { encodingForFit } from '../../../app/studies/fit/encoding.ts';
import type { Judgement } from '../../../app/studies/fit/findings.ts';
import { finalModel, fitAndTest, importanceAfter, modelOf } from '../../../app/studies/fit/outcome.ts';
import { type Problem, problemOf } from '../../../app/studies/fit/problem.ts';
import { candidateCalled, LOGISTIC } from '../../../app/studies/fit/rivals.ts';
import { runTrial, type TrialResult, type TrialStep } from '../../../app/studies/fit/search.ts';
import { judge, type Unseen } from '../../../app/studies/fit/unseen.ts';
import { fitBudget } from '../../../app/studies/kinds/fit.ts';
import { heldOutBatches } from '../../../app/studies/rows.ts';
import type { WrittenModel } from '../../store/models.ts';
import type { Context } from '../context.ts';
import { originsAfter, writeModel } from '../stored-models.ts';
import { storedRows } from '../stored-rows.ts';

/** A model as the run will show it. */
export interface Kept extends Pick<
  Run,
  'learner' | 'kernel' | 'examples' | 'size' | 'bytes' | 'trainSeconds' | 'curve'
> {
  written?: WrittenModel;
}

interface FitInput {
  experimentId: number;
  keepModel: boolean;
}

/** The last problem is cached: a worker does several parts of a fit, and drawing the sample can outlast a trial. */
let latest: { key: string; problem: WeakRef<Problem> } | undefined;
/** A cached problem outlives the job that made it, so its reads must ask the present job whether to stop. */
let runningJob: Pick<Context, 'store' | 'tick'>;

function openFit<Report>(experimentId: number, context: Context<Report>, fold: number | null = null) {
  const experiment = context.store.experiments.getOfKind('fit', experimentId);
  const { config, survey, createdAt } = experiment;
  runningJob = context;
  const rows = () =>
    storedRows(config, { store: context.store, tick: () => runningJob.tick() }, { repeat: 0, fold });
  const key = [experimentId, createdAt, fold].join();
  let problem = latest?.key === key ? latest.problem.deref() : undefined;
  if (!problem) {
    const { training } = rows();
    const whole = context.store.experiments.encodingOf(experimentId);
    const encoding =
      fold === null ? whole : { ...encodingForFit(training, config.without), classes: whole.classes };
    const settings = { budget: fitBudget(config), seed: config.seed };
    problem = context.complete(
      problemOf(training, { settings, encoding, decision: survey.decision }, config.without),
    );
    latest = { key, problem: new WeakRef(problem) };
  }
  // In a cross-validation, the fit on all the rows has none left to be tested on.
  const testRows = () => (config.test.kind === 'folds' && fold === null ? null : rows().test);
  return { experiment, problem, testRows };
}

async function keepModel(
  model: Model,
  trainSeconds: number,
  { datasetName }: Fit,
  input: FitInput,
  { store }: Pick<Context, 'store'>,
): Promise<Kept> {
  const { learner, kernel, examples, bytes, curve, hypothesis } = model;
  const whole = { ...model, trainSeconds, origins: originsAfter([], 0, datasetName, examples) };
  const written = input.keepModel ? await writeModel(store, whole) : undefined;
  return { learner, kernel, examples, bytes, curve, trainSeconds, size: hypothesis.vectors.length, written };
}

/** On the first fold it also makes a model, to be kept if it is the best so far. */
export async function fitTrial(
  input: FitInput & { candidate: string; fold: number },
  context: Context<TrialStep>,
) {
  const { experiment, problem } = openFit(input.experimentId, context);
  const { set, settings, decision } = problem;
  const candidate = candidateCalled(input.candidate);
  const result = context.complete(runTrial(candidate, input.fold, set, settings), (step) => step);
  const { trial, trained, unseen } = result;
  // Only a model that is kept goes on learning.
  const reply = { result: { ...result, trained: { ...trained, state: {} } } };
  if (input.fold > 0 || candidate.isBaseline) return { ...reply, offer: null };
  const model = modelOf(trained, set.sample.length - trial.rows, [unseen], problem);
  const kept = await keepModel(model, trial.seconds, experiment, input, context);
  return { ...reply, offer: { kept, judgement: judge([unseen], set.classes, decision) } };
}

export interface Finished extends Warned {
  kept: Kept;
  judgement: Judgement;
  test: TestScore | null;
}

export async function fitFinal(
  input: FitInput & { candidate: string; unseen: Unseen[]; searchSeconds: number },
  context: Context<number>,
): Promise<Finished> {
  const { experiment, problem, testRows } = openFit(input.experimentId, context);
  const began = performance.now();
  const model = context.complete(
    finalModel(candidateCalled(input.candidate), input.unseen, problem),
    (done) => done,
  );
  const seconds = input.searchSeconds + (performance.now() - began) / 1000;
  const rows = testRows();
  const test = rows && context.complete(testOn(model, heldOutBatches(rows, model.encoding)));
  const judgement: Judgement = test
    ? {
        on: 'test',
        rows: test.score.examples,
        model: test.score.metrics,
        logistic: null,
        commonest: testBaselines(test),
      }
    : judge(input.unseen, problem.set.classes, problem.decision);
  const kept = await keepModel(model, seconds, experiment, input, context);
  return { kept, judgement, test: test?.score ?? null, ...warned(test ? testWarnings(test, model) : []) };
}

/** Logistic regression's figures, on the rows that the model's are measured on. */
export function fitBaseline(input: { experimentId: number; unseen: Unseen[] }, context: Context) {
  const { problem, testRows } = openFit(input.experimentId, context);
  const rows = testRows();
  if (!rows) return judge(input.unseen, problem.set.classes, problem.decision).model;
  const model = context.complete(finalModel(LOGISTIC, input.unseen, problem));
  return context.complete(testOn(model, heldOutBatches(rows, model.encoding))).score.metrics;
}

export function fitImportance(
  { experimentId, results }: { experimentId: number; results: TrialResult[] },
  context: Context,
) {
  const { problem } = openFit(experimentId, context);
  return context.complete(importanceAfter(results, problem));
}

export function fitFold(
  { experimentId, fold }: { experimentId: number; fold: number },
  context: Context<number>,
) {
  const { problem, testRows } = openFit(experimentId, context, fold);
  const test = testRows();
  if (!test) throw new Error('A fold has no rows to be tested on.');
  return context.complete(fitAndTest(problem, test), (done) => done);
}
