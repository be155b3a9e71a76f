// What the library offers, apart from the few calls that open files, which main/library.ts adds.
export { InputError } from './core/errors.ts';
export { pairedTest } from './core/statistics.ts';
export type { DataDescription, ReadOptions } from './data/dataset.ts';
export * from './learners/kit.ts';
export type { LabelledRound, LearnerDefinition, Round, Setup } from './learners/kit/learner.ts';
export type { Parameter } from './learners/kit/parameters.ts';
export type { Kit, Plugin } from './learners/plugin.ts';
export { LEARNERS } from './learners/registry.ts';
export type { Data, DataSplit, Row } from './library/data.ts';
export type { Cell, Features } from './library/features.ts';
export type { FitOptions, FittedModel } from './library/fit.ts';
export type { Label, OnlineModel, Progress, TrainOptions } from './library/model.ts';
export type { DecisionOptions, ModelOptions } from './library/options.ts';
export type { Scores } from './metrics/metric.ts';
export { METRICS } from './metrics/registry.ts';
export type { Evaluation } from './models/views.ts';
export type { CheckResult } from './studies/conformance/checks.ts';
export { checkLearner } from './library/check-learner.ts';
