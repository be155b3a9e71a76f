import type { FittedBasis } from '../../learners/fit/basis.ts';
import { Random, STREAMS } from '../../core/random.ts';
import { isTable, usedColumns } from '../../data/encoding/schema.ts';
import { Engine } from '../../engine/engine.ts';
import { UNIT_GAUSSIAN } from '../../engine/learned-space.ts';
import { fit } from '../../learners/fit.ts';
import { descend, type DescentStep, type TrainingSet } from '../../learners/fit/descent.ts';
import { fittingLearner } from '../../learners/fit/online.ts';
import { RECIPES } from '../../learners/fit/recipes.ts';
import { saveSnapshot, type Snapshot } from '../../learners/fit/snapshot.ts';
import { emptyCurve, extendCurve } from '../../metrics/curve.ts';
import { amended, type Model } from '../../models/model.ts';
import { relay } from '../../core/steps.ts';
import { OnlineTrainer } from '../trainers/online.ts';
import type { LearnerAndKernel, Trainer } from '../trainers/trainer.ts';
import { withBlankTexts } from './blank-texts.ts';
import type { FitSettings } from './problem.ts';

/** How many rows are searched for each vector's nearest case, and make up the Hessian with which the model learns on. */
const SETTLING_ROWS = { trial: 1000, final: 5000 };

/** A trial may be shorter than the final training. */
export type Stage = 'trial' | 'final';

/** One way to make a model, which the search tries. */
export interface Candidate {
  title: string;
  /** It runs on every fold to be compared with, and is chosen only if it is clearly the best. */
  isBaseline?: boolean;
  /** It is not held to the budget in bytes, and so cannot be chosen. */
  ignoresSize?: boolean;
  /** The title of a quicker candidate. It is tried only if that one comes near the lead. */
  follows?: string;
  /** The set's sample is in a random order. The head is left unfitted. */
  train(set: TrainingSet, settings: FitSettings, stage: Stage): Generator<DescentStep, Model>;
}

/** What a trainer has made of that many rows. */
export function modelOf(
  trainer: Trainer,
  { learner, kernel }: LearnerAndKernel,
  examples: number,
  { encoding, head, seed }: FitSettings,
): Model {
  const { size, bytes } = trainer.status();
  const curve = extendCurve(emptyCurve(), { examples, mistakes: 0, size, bytes, metrics: {} });
  return {
    predictor: { encoding, kernel, hypothesis: trainer.hypothesis(), head },
    training: { state: trainer.save(), tallies: {} },
    history: { learner, seed, origins: [], examples, mistakes: null, bytes, trainSeconds: 0, curve },
  };
}

export type Descent = (
  ...given: [...Parameters<Candidate['train']>, Random]
) => Generator<DescentStep, FittedBasis & { snapshot?: Snapshot }>;

/** Makes a model that can learn on of what the descent ends in. */
export function candidateFrom(title: string, descent: Descent): Candidate {
  return {
    title,
    *train(set, settings, stage) {
      const { seed, encoding, size } = settings;
      const random = new Random(seed, STREAMS.learner);
      const columns = isTable(encoding) ? usedColumns(encoding).map(({ indices }) => indices) : undefined;
      const basis = yield* descent({ ...withBlankTexts(set, encoding), columns }, settings, stage, random);
      const budget = size === undefined ? settings.budget : Math.max(1, basis.centres.length);
      const setup = { engine: new Engine(), kernel: UNIT_GAUSSIAN, classes: set.classes, random };
      const learner = fittingLearner(budget, setup);
      const sample = set.sample.slice(0, Math.max(SETTLING_ROWS[stage], 2 * budget));
      yield* relay(learner.adopt(basis, sample, set.rows), () => ({ fraction: 1 }));
      const made = { learner: { name: fit.name, parameters: { budget } }, kernel: UNIT_GAUSSIAN };
      const model = modelOf(new OnlineTrainer(learner, setup), made, set.rows, settings);
      const { snapshot } = basis;
      return amended(model, {
        training: { size, descent: size === undefined && snapshot ? saveSnapshot(snapshot) : undefined },
      });
    },
  };
}

export const RECIPE_CANDIDATES: readonly Candidate[] = RECIPES.map((recipe) =>
  candidateFrom(recipe.title, (set, { budget }, stage, random) =>
    descend(stage === 'trial' && !set.warm ? { ...recipe, passes: 0 } : recipe, set, budget, random),
  ),
);
