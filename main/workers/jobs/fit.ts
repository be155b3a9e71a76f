// The parts of a fit, each of which can have a worker to itself. They share one sample, and hand predictors on as blobs.
import { readLabelled, saveLabelled, sharedCopy, type State } from '../../../app/core/state.ts';
import { amended, type Model } from '../../../app/models/model.ts';
import type { Predictor } from '../../../app/models/predictor.ts';
import { baselineWarnings, testWarnings } from '../../../app/models/testing.ts';
import type { Fit } from '../../../app/studies/experiment.ts';
import { encodingForFit } from '../../../app/studies/fit/encoding.ts';
import type { HeldOutScores } from '../../../app/studies/fit/findings.ts';
import { importanceOf } from '../../../app/studies/fit/importance.ts';
import { leftOutColumns } from '../../../app/studies/fit/leaks.ts';
import { baselineScores, conclude, fitAlone, trySize } from '../../../app/studies/fit/outcome.ts';
import type { FitSettings, SampleFolds } from '../../../app/studies/fit/problem.ts';
import { candidateCalled } from '../../../app/studies/fit/rivals.ts';
import { drawProblem, withAllRows } from '../../../app/studies/fit/sample.ts';
import { runTrial, type TrialStep } from '../../../app/studies/fit/trial.ts';
import { fitSettings } from '../../../app/studies/kinds/fit.ts';
import { withMemory } from '../../../app/studies/lots/memory.ts';
import { originNow } from '../../../app/studies/origins.ts';
import type { SplitRows } from '../../../app/studies/rows.ts';
import type { WrittenModel } from '../../store/models.ts';
import type { Store } from '../../store/store.ts';
import { VERSION } from '../../version.ts';
import type { Context } from '../context.ts';
import { readModel, runFiguresOf, writeModel } from '../stored-models.ts';
import { storedRows } from '../stored-rows.ts';

/** A fit's problem, with its sample in memory that all the threads read. */
export interface SharedProblem {
  experimentId: number;
  sample: State;
  rows: number;
  weights?: readonly number[];
  size?: number;
  folds: SampleFolds;
}

export type ShownModel = ReturnType<typeof runFiguresOf> & { written?: WrittenModel };

interface OfTrials {
  shared: SharedProblem;
  /** The blobs of one candidate's trials. */
  tried: number[];
}

function openFit(experimentId: number, { experiments }: Store): { experiment: Fit; settings: FitSettings } {
  const experiment = experiments.getOfKind('fit', experimentId);
  const settings = fitSettings(experiment.config, experiment.preflight, experiments.encodingOf(experimentId));
  return { experiment, settings };
}

function openProblem({ experimentId, sample, rows, weights, size, folds }: SharedProblem, store: Store) {
  const { experiment, settings } = openFit(experimentId, store);
  const classes = settings.encoding.classes.length;
  const set = { sample: readLabelled(sample, classes), rows, classes, weights };
  return { experiment, problem: { ...settings, size, folds, set } };
}

async function openTrials({ shared, tried }: OfTrials, { store }: Pick<Context, 'store'>) {
  const predictors: Predictor[] = [];
  for (const blobId of tried) predictors.push((await readModel(store, blobId)).predictor);
  return { ...openProblem(shared, store), predictors };
}

async function show(
  made: Model,
  trainSeconds: number,
  { datasetName }: Fit,
  store: Store | null,
): Promise<ShownModel> {
  const origins = [originNow(datasetName, VERSION, made.history.examples)];
  const model = amended(made, { history: { origins, trainSeconds } });
  return { ...runFiguresOf(model), written: store ? await writeModel(store, model) : undefined };
}

export function fitSample({ experimentId }: { experimentId: number }, context: Context): SharedProblem {
  const { experiment, settings } = openFit(experimentId, context.store);
  const { training } = storedRows(experiment, context);
  const { set, folds } = context.complete(drawProblem(training, settings));
  const sample = sharedCopy(saveLabelled(set.sample));
  return { experimentId, sample, rows: set.rows, weights: set.weights, folds };
}

export function fitAtSize(
  { shared, size }: { shared: SharedProblem; size: number },
  context: Context<number>,
) {
  return context.follow(trySize(openProblem(shared, context.store).problem, size));
}

/** On the first fold it also offers its model, to be kept if it is the best so far. */
export async function fitTrial(
  input: { shared: SharedProblem; candidate: string; fold: number; keepModel: boolean },
  context: Context<TrialStep>,
) {
  const { store } = context;
  const { experiment, problem } = openProblem(input.shared, store);
  const candidate = candidateCalled(input.candidate);
  const { trial, model, judgement } = context.follow(runTrial(candidate, input.fold, problem));
  const { blobId } = await writeModel(store, { ...model, training: null });
  if (input.fold > 0 || candidate.isBaseline) return { trial, blobId, offer: null };
  const offered = input.keepModel ? context.complete(withMemory(model, problem, false)) : model;
  const shown = await show(offered, trial.seconds, experiment, input.keepModel ? store : null);
  return { trial, blobId, offer: { shown, judgement } };
}

export async function fitFinal(
  input: OfTrials & { candidate: string; searchSeconds: number; keepModel: boolean },
  context: Context<number>,
) {
  const began = performance.now();
  const { experiment, problem, predictors } = await openTrials(input, context);
  const rows = storedRows(experiment, context);
  const [winner, whole] = [candidateCalled(input.candidate), withAllRows(problem, rows.training)];
  const { model, judgement, test } = context.follow(conclude(winner, predictors, whole, testRowsOf(rows)));
  const seconds = input.searchSeconds + (performance.now() - began) / 1000;
  const shown = await show(model, seconds, experiment, input.keepModel ? context.store : null);
  const warnings = test
    ? testWarnings(test, model.predictor)
    : baselineWarnings(judgement.model, judgement.commonest, problem.head.decision, problem.encoding.classes);
  return { shown, judgement, test: test?.score ?? null, warnings };
}

/** In a cross-validation, the fit on all the rows has none left to be tested on. */
const testRowsOf = ({ training, test }: SplitRows) => (test === training ? null : test);

export async function fitBaseline(input: OfTrials, context: Context) {
  const { experiment, problem, predictors } = await openTrials(input, context);
  return context.complete(baselineScores(predictors, problem, testRowsOf(storedRows(experiment, context))));
}

export async function fitImportance(input: OfTrials, context: Context) {
  const { problem, predictors } = await openTrials(input, context);
  return context.complete(importanceOf(predictors, problem));
}

/** One fold of a cross-validation. The whole search is made again, so that the fold's rows have no part in it. */
export function fitFold(
  { experimentId, fold, size }: { experimentId: number; fold: number; size?: number },
  context: Context<number>,
): HeldOutScores {
  const { experiment, settings } = openFit(experimentId, context.store);
  const without = leftOutColumns(experiment.config.without, experiment.preflight.leaks);
  const { training, test } = storedRows(experiment, context, { repeat: 0, fold });
  const { classes } = settings.encoding;
  const encoding = { ...encodingForFit(training, without, size !== undefined), classes };
  const problem = context.complete(drawProblem(training, { ...settings, encoding, size }));
  const fitted = context.follow(fitAlone(problem, test));
  if (!fitted.test) throw new Error('A fold has no rows to be tested on.');
  const { logistic, commonest } = fitted.judgement;
  return { model: fitted.test.score, logistic: { metrics: logistic }, commonest };
}
