import { readDoubles, readField, type State } from '../core/state.ts';
import { sizeOf } from './embeddings/registry.ts';
import type { History } from './history.ts';
import { linearColumns } from './linear-term.ts';
import type { Predictor } from './predictor.ts';
import type { ModelFacts } from './views.ts';

export const MODEL_EXTENSION = '.budgetron';

/** What lets a model go on training as if there had been no stop. */
export interface TrainingState {
  /** What the learner holds besides its hypothesis. */
  state: State;
  /** What the online metrics have counted, by the name of each tally. */
  tallies: Record<string, State>;
  /** The state of what fits the head. Without it, training that goes on fits the head afresh. */
  calibrator?: State;
  /** The rows that a fitted model rehearses with each new lot. One from before format 4 has none. */
  memory?: State;
  /** The bytes that a fitted predictor must stay within. */
  size?: number;
  /** A fitted model's parameters as its last descent left them. */
  descent?: State;
}

export interface Model {
  predictor: Predictor;
  /** Null for a model that only predicts. */
  training: TrainingState | null;
  history: History;
}

/** A copy with other values for some keys of its parts. A model that only predicts gains no training state. */
export const amended = (
  { predictor, training, history }: Model,
  changes: { [Part in keyof Model]?: Partial<NonNullable<Model[Part]>> },
): Model => ({
  predictor: { ...predictor, ...changes.predictor },
  training: training && { ...training, ...changes.training },
  history: { ...history, ...changes.history },
});

export const rememberedRows = ({ training }: Model) =>
  training?.memory === undefined ? 0 : readDoubles(readField(training.memory, 'weights')).length;

export function factsOf(model: Model): ModelFacts {
  const { predictor, history } = model;
  const { encoding, kernel, hypothesis, head } = predictor;
  const { learner, examples, mistakes, bytes, origins, test = null } = history;
  const linearTerm = linearColumns(predictor);
  return {
    ...{ learner, kernel, classes: encoding.classes, examples, mistakes, bytes, origins, test },
    size: sizeOf(hypothesis),
    averaged: hypothesis.averaged !== null,
    calibrated: head.calibration !== null,
    decision: head.decision,
    ...(encoding.sequence && { sequence: encoding.sequence }),
    ...(linearTerm && { linearTerm }),
    ...(!model.training && { onlyPredicts: true }),
    ...(rememberedRows(model) > 0 && { remembered: rememberedRows(model) }),
    ...(head.target === 'number' && {
      target: head.target,
      interval: head.interval,
      onlineRmse: history.curve.metrics.rmse?.at(-1) ?? null,
    }),
  };
}
