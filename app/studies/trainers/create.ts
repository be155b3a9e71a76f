import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import { Random, STREAMS } from '../../core/random.ts';
import { targetWith } from '../../core/target.ts';
import { Engine } from '../../engine/engine.ts';
import { checkKernel, checkTarget, completeChoice, definitionOf } from '../../learners/choice.ts';
import { isFitting } from '../../learners/fit/online.ts';
import type { Registry } from '../../learners/kit/learner.ts';
import type { StreamSettings } from '../config.ts';
import { BY_ROW } from '../splits/by-row.ts';
import type { Splitter } from '../splits/splitter.ts';
import { FittingTrainer } from './fitting.ts';
import { guardedTrainer } from './guarded.ts';
import { OnlineTrainer } from './online.ts';
import { SolverTrainer } from './solver.ts';
import type { RunSettings, Trainer } from './trainer.ts';

/** What a trainer takes from the program around it. */
export interface TrainerContext {
  registry: Registry;
  /** For the rows that it holds out itself. Left out, it splits row by row. */
  splitter?: () => Splitter;
  /** Makes a learner that solves in chunks do so at least this often. */
  mostRowsPerSolve?: number;
  /** Left out, every label comes at once, and nothing is assumed of the order. */
  stream?: Pick<StreamSettings, 'order' | 'delay' | 'labelShare'>;
}

function unguardedTrainer(
  { learner: choice, kernel, seed }: RunSettings,
  classes: readonly string[],
  { registry, splitter = () => BY_ROW, mostRowsPerSolve = Infinity, stream }: TrainerContext,
): Trainer {
  const random = new Random(seed, STREAMS.learner);
  const setup = { engine: new Engine(), kernel, classes: classes.length, random };
  const definition = definitionOf(choice, registry);
  checkKernel(definition, kernel);
  checkTarget(choice, targetWith(classes.length), registry);
  const learner = definition.create(completeChoice(choice, registry).parameters, setup);
  if ('guess' in learner && stream?.delay) {
    throw new InputError(
      message`${definition.title} must hear at once whether its guess was right, so it cannot learn with ${{ setting: 'delay' }}.`,
      'delay',
    );
  }
  if (isFitting(learner)) return new FittingTrainer(learner, setup, seed, splitter);
  if (!('solve' in learner)) return new OnlineTrainer(learner, setup);
  learner.check(classes);
  // A batch learner stays one.
  if (learner.rowsPerSolve < Infinity)
    learner.rowsPerSolve = Math.min(learner.rowsPerSolve, mostRowsPerSolve);
  return new SolverTrainer(learner, kernel, classes, splitter);
}

export const createTrainer: typeof unguardedTrainer = (settings, classes, context) => {
  const create = () => unguardedTrainer(settings, classes, context);
  const { guard } = definitionOf(settings.learner, context.registry);
  return guard ? guardedTrainer(guard(create), guard) : create();
};
