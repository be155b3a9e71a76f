// What an experiment has produced so far, as the workspace keeps it and the shells show it.
import type { DataDescription } from '../data/dataset.ts';
import type { Kernel } from '../engine/kernel.ts';
import type { Failure } from '../core/errors.ts';
import type { LearnerChoice } from '../learners/choice.ts';
import type { ParameterValues } from '../learners/kit/parameters.ts';
import type { Config } from './config.ts';
import type { Curve } from './curve.ts';
import type { FoldResult, Minimality } from './incremental/study.ts';

/** Paused work was stopped by the user and interrupted work by a crash or a quit. Both can be resumed. */
export type Status = 'queued' | 'running' | 'paused' | 'interrupted' | 'finished' | 'cancelled' | 'failed';

export const isActive = (status: Status) => status === 'queued' || status === 'running';
export const isResumable = (status: Status) => status === 'paused' || status === 'interrupted';

export interface TestScore {
  examples: number;
  /** Of the rule that the model predicts with. */
  errors: number;
  errorsLast: number;
  errorsAveraged: number | null;
}

export interface RunProgress {
  /** These counts include the past of a model that goes on training. */
  examples: number;
  mistakes: number | null;
  size: number;
  bytes: number;
  /** Spent in the learner: without reading, testing or saving. */
  trainSeconds: number;
  /** Of this run's work, from 0 to 1. */
  fraction: number;
  curve: Curve;
  warnings: string[];
}

export interface Run extends RunProgress {
  id: number;
  /** Its row of the results table, which its repeats share. */
  variant: number;
  repeat: number;
  /** With every parameter filled in. */
  learner: LearnerChoice;
  kernel: Kernel;
  status: Status;
  failure: Failure | null;
  test: TestScore | null;
  /** Null until it has finished, and once its model is deleted. */
  modelId: number | null;
}

/** What a look at the training rows finds before any learner sees them. */
export interface Survey {
  trainingRows: number;
  testRows: number;
  classes: string[];
  /** With gamma filled in. */
  kernel: Kernel;
  /** The error of always naming the commonest training class, on the training and on the held-out rows. */
  majorityError: number;
  majorityTestError: number | null;
  /** Where a drifting target shifts, in examples seen. Empty when the order is shuffled. */
  changes: NonNullable<DataDescription['changes']>;
  warnings: string[];
}

export interface Trial {
  gamma: number;
  /** The tuned ones only. */
  parameters: ParameterValues;
  /** The most rows that it was tried on, and its online mistake rate over their later half; null if it failed. */
  rows: number;
  mistakeRate: number | null;
}

export interface Tuning {
  variant: number;
  /** The best first. */
  trials: Trial[];
  done: boolean;
}

export interface Study {
  /** By fold: null until it starts, and with fewer steps than asked until it ends. */
  folds: (FoldResult | null)[];
  minimality: Minimality | null;
}

export interface ExperimentSummary {
  id: number;
  name: string;
  note: string;
  /** In milliseconds since 1970. */
  createdAt: number;
  datasetName: string;
  config: Config;
  /** Finished once nothing is left to do and something succeeded; single runs may still have failed. */
  status: Status;
  fraction: number;
  /** The name of the model whose training it continues. */
  continues: string | null;
}

export interface Experiment extends ExperimentSummary {
  survey: Survey;
  failure: Failure | null;
  /** The command line that gives the same results. */
  command: string;
  runs: Run[];
  tuning: Tuning[];
  study: Study | null;
}
