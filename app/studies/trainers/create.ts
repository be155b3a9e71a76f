import { Engine } from '../../engine/engine.ts';
import type { Kernel } from '../../engine/kernel.ts';
import { completeChoice, findLearner, type LearnerChoice } from '../../learners/choice.ts';
import { Random, STREAMS } from '../../core/random.ts';
import { SolverTrainer } from './chunked.ts';
import { OnlineTrainer } from './online.ts';
import type { Trainer } from './trainer.ts';

export interface Recipe {
  learner: LearnerChoice;
  kernel: Kernel;
  classes: readonly string[];
  seed: number;
}

export function createTrainer(
  { learner: choice, kernel, classes, seed }: Recipe,
  maxChunkRows = Infinity,
): Trainer {
  const random = new Random(seed, STREAMS.learner);
  const setup = { engine: new Engine(), kernel, classes: classes.length, random };
  const learner = findLearner(choice.name).create(completeChoice(choice).parameters, setup);
  if (!('solve' in learner)) return new OnlineTrainer(learner, random);
  learner.check(classes);
  learner.rowsPerSolve = Math.min(learner.rowsPerSolve, maxChunkRows);
  return new SolverTrainer(learner, kernel, classes);
}
