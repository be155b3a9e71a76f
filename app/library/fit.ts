import { parseSizes } from '../core/byte-size.ts';
import { checked, InputError } from '../core/errors.ts';
import { spellAll } from '../core/message.ts';
import { finishSteps } from '../core/steps.ts';
import { fit as fitLearner } from '../learners/fit.ts';
import type { Figures } from '../models/history.ts';
import { baselineWarnings } from '../models/testing.ts';
import { configSchema, DEFAULT_FIT, type FitConfig } from '../studies/config.ts';
import {
  type Baselines,
  baselinesOf,
  type Importance,
  type Leak,
  type SizePoint,
} from '../studies/fit/findings.ts';
import { importanceOf } from '../studies/fit/importance.ts';
import { fitAlone, trySize } from '../studies/fit/outcome.ts';
import { drawProblem } from '../studies/fit/sample.ts';
import { fitWarnings } from '../studies/fit/summary.ts';
import { fitSettings, fitSize } from '../studies/kinds/fit.ts';
import { offeredBy } from '../studies/offered-settings.ts';
import { originNow } from '../studies/origins.ts';
import { prepare } from '../studies/preflight.ts';
import { splitOf, type SplitSummary } from '../studies/splits/describe.ts';
import { Data } from './data.ts';
import { type Host, OnlineModel } from './model.ts';
import { decidingOf, type DecisionOptions } from './model-options.ts';
import { decidingShape } from '../models/decision.ts';
import { amended } from '../models/model.ts';

/** A long fit lets the program's other work run this often. */
const PAUSE_EVERY_MS = 50;

export interface FitOptions extends DecisionOptions {
  /** The most vectors that the model may hold. 200 by default. */
  budget?: number;
  /** The most bytes that its predictor may take, as 2000 or '2kB'. Of several, the smallest good one is taken. */
  size?: number | string | (number | string)[];
  /** How many points of error from the best size are good enough. 0.5 by default. */
  within?: number;
  seed?: number;
  /** Columns that it must not use. */
  without?: string[];
  /** Columns that it must keep, even if they give the answer away. */
  with?: string[];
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
  /** What each of several sizes gave. */
  sizes: SizePoint[];
  split: SplitSummary;
  /** The columns that give the answer away. */
  leaks: Leak[];
  validation: Figures & { beside?: Figures } & Baselines;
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
  const {
    budget = null,
    size = [],
    seed = DEFAULT_FIT.seed,
    within,
    without,
    with: kept,
    ...others
  } = options;
  const stray = Object.keys(others).find(
    (key) => !(key in decidingShape) && key !== 'onProgress' && key !== 'signal',
  );
  if (stray) throw new InputError(`fit has no option called ${stray}.`, stray);
  const { positive, missCost, threshold, interval } = others;
  const deciding = decidingOf({ positive, missCost, threshold, interval });
  const sizes = [...new Set([size].flat().flatMap((own) => parseSizes(String(own))))];
  const learners = [{ name: fitLearner.name, parameters: { budget } }];
  const config = { ...DEFAULT_FIT, ...deciding, sizes, within, learners, seed, without, with: kept };
  return checked(configSchema, config) as FitConfig;
}

export async function fitData(host: Host, data: Data, options: FitOptions): Promise<FittedModel> {
  if (!(data instanceof Data)) throw new InputError('fit takes what readData gives.', 'data');
  const [config, began] = [configOf(options), performance.now()];
  const { preflight, encoding } = prepare(config, { training: data.rows, test: null }, [fitLearner]);
  const drawn = finishSteps(drawProblem(data.rows, fitSettings(config, preflight, encoding)));
  const sizes: SizePoint[] = [];
  for (const size of config.sizes.length > 1 ? config.sizes : [])
    sizes.push(await finishWithPauses(trySize(drawn, size), { signal: options.signal }));
  const problem = { ...drawn, size: fitSize(config, sizes, preflight.head) };
  const { model, winner, trials, tried, judgement } = await finishWithPauses(
    fitAlone(problem, null),
    options,
  );
  const trainSeconds = (performance.now() - began) / 1000;
  const importance = await finishWithPauses(importanceOf(tried.winner, problem), { signal: options.signal });
  const origins = [originNow(data.name, host.version, model.history.examples)];
  const whole = amended(model, { history: { origins, trainSeconds } });
  const { rows: examples, model: metrics, intervals, beside, commonest } = judgement;
  const doubts = baselineWarnings(metrics, commonest, preflight.head.decision, encoding.classes);
  const offers = offeredBy({ config });
  const warnings = spellAll([...preflight.warnings, ...doubts, ...fitWarnings(winner.title, trials)], {
    offers,
  });
  return Object.assign(new OnlineModel(host, whole, { warnings }), {
    recipe: winner.title,
    importance,
    sizes,
    split: splitOf({ preflight, config }),
    leaks: preflight.leaks,
    validation: {
      examples,
      metrics,
      intervals,
      ...(beside && { beside }),
      ...baselinesOf(judgement, preflight.head),
    },
  });
}
