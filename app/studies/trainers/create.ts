import { Random, STREAMS } from '../../core/random.ts';
import { Engine } from '../../engine/engine.ts';
import type { Kernel } from '../../engine/kernel.ts';
import { checkKernel, completeChoice, definitionOf, type LearnerChoice } from '../../learners/choice.ts';
import { isFitting } from '../../learners/fit/online.ts';
import type { Registry } from '../../learners/kit/learner.ts';
import { FittingTrainer } from './fitting.ts';
import { guardedTrainer } from './guarded.ts';
import { OnlineTrainer } from './online.ts';
import { SolverTrainer } from './solver.ts';
import type { Trainer } from './trainer.ts';

export interface Recipe {
  learner: LearnerChoice;
  kernel: Kernel;
  seed: number;
}

function unguardedTrainer(
  { learner: choice, kernel, seed }: Recipe,
  classes: readonly string[],
  registry: Registry,
  mostRowsPerSolve = Infinity,
): Trainer {
  const random = new Random(seed, STREAMS.learner);
  const setup = { engine: new Engine(), kernel, classes: classes.length, random };
  const definition = definitionOf(choice, registry);
  checkKernel(definition, kernel);
  const learner = definition.create(completeChoice(choice, registry).parameters, setup);
  if (isFitting(learner)) return new FittingTrainer(learner, random, classes.length, seed);
  if (!('solve' in learner)) return new OnlineTrainer(learner, random);
  learner.check(classes);
  // A batch learner stays one.
  if (learner.rowsPerSolve < Infinity)
    learner.rowsPerSolve = Math.min(learner.rowsPerSolve, mostRowsPerSolve);
  return new SolverTrainer(learner, kernel, classes);
}

export const createTrainer: typeof unguardedTrainer = (recipe, classes, registry, mostRowsPerSolve) => {
  const create = () => unguardedTrainer(recipe, classes, registry, mostRowsPerSolve);
  const { guard } = definitionOf(recipe.learner, registry);
  return guard ? guardedTrainer(guard(create), guard) : create();
};
