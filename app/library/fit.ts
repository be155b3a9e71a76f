import { checked, InputError } from '../core/errors.ts';
import { finishSteps } from '../core/steps.ts';
import { fit as fitLearner } from '../learners/fit.ts';
import type { Scores } from '../metrics/metric.ts';
import { configSchema, DEFAULT_FIT, type FitConfig } from '../studies/config.ts';
import type { Importance } from '../studies/fit/findings.ts';
import { fitAlone, importanceAfter } from '../studies/fit/outcome.ts';
import { problemOf } from '../studies/fit/problem.ts';
import { LOGISTIC } from '../studies/fit/rivals.ts';
import { unseenOf } from '../studies/fit/search.ts';
import { fitWarnings } from '../studies/fit/summary.ts';
import { judge } from '../studies/fit/unseen.ts';
import { fitBudget } from '../studies/kinds/fit.ts';
import { prepare } from '../studies/preflight.ts';
import { Data } from './data.ts';
import { type Host, OnlineModel, originNow } from './model.ts';
import { decidingOf, type DecisionOptions } from './model-options.ts';

/** A long fit lets the program's other work run this often. */
const PAUSE_EVERY_MS = 50;

export interface FitOptions extends DecisionOptions {
  /** The most vectors that the model may hold. 200 by default. */
  budget?: number;
  seed?: number;
  /** Columns that it must not use. */
  without?: string[];
  /** Told how far the search and the training are, from 0 to 1. */
  onProgress?: (fraction: number) => void;
  signal?: AbortSignal;
}

/** An ordinary model, with what the fit found out on its validation rows. */
export type FittedModel = OnlineModel & {
  /** The title of the recipe that won, or Newton. */
  recipe: string;
  /** The most important column first. */
  importance: Importance[];
  validation: { examples: number; metrics: Scores; logistic: Scores; commonest: Scores };
};

async function finishWithPauses<Result>(
  steps: Generator<number, Result>,
  { onProgress, signal }: FitOptions,
): Promise<Result> {
  for (let due = 0; ;) {
    signal?.throwIfAborted();
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < due) continue;
    onProgress?.(step.value);
    await new Promise((resolve) => setTimeout(resolve));
    due = performance.now() + PAUSE_EVERY_MS;
  }
}

function configOf(options: FitOptions): FitConfig {
  const { budget, seed = DEFAULT_FIT.seed, without, positive, missCost, threshold, ...others } = options;
  const stray = Object.keys(others).find((key) => key !== 'onProgress' && key !== 'signal');
  if (stray) throw new InputError(`fit has no option called ${stray}.`, stray);
  const learners = [{ name: fitLearner.name, parameters: { budget: budget ?? null } }];
  const deciding = decidingOf({ positive, missCost, threshold });
  const config = { ...DEFAULT_FIT, ...deciding, datasetId: 1, learners, seed, without };
  return checked(configSchema, config) as FitConfig;
}

export async function fitData(host: Host, data: Data, options: FitOptions): Promise<FittedModel> {
  if (!(data instanceof Data)) throw new InputError('fit takes what readData gives.', 'data');
  const [config, began] = [configOf(options), performance.now()];
  const { preflight, encoding } = prepare(config, { training: data.rows, test: null }, [fitLearner]);
  const settings = { budget: fitBudget(config), seed: config.seed };
  const given = { settings, encoding, decision: preflight.decision };
  const problem = finishSteps(problemOf(data.rows, given, config.without));
  const { model, winner, trials } = await finishWithPauses(fitAlone(problem), options);
  const trainSeconds = (performance.now() - began) / 1000;
  const won = trials.filter(({ trial }) => trial.candidate === winner.title);
  const importance = await finishWithPauses(importanceAfter(won, problem), { signal: options.signal });

  const [own, baseline] = [winner, LOGISTIC].map((candidate) =>
    judge(unseenOf(trials, candidate), problem.set.classes, problem.decision),
  );
  const origins = [originNow(host, data.name, model.examples)];
  const tried = trials.map(({ trial }) => trial);
  const warnings = [...preflight.warnings, ...fitWarnings(winner.title, tried)];
  return Object.assign(new OnlineModel(host, { ...model, origins, trainSeconds }, { warnings }), {
    recipe: winner.title,
    importance,
    validation: {
      examples: own.rows,
      metrics: own.model,
      logistic: baseline.model,
      commonest: own.commonest,
    },
  });
}
