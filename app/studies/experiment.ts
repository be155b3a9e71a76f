// What an experiment has produced so far, as the workspace keeps it and the shells show it.
import type { Failure } from '../core/errors.ts';
import type { Message } from '../core/message.ts';
import type { DataDescription } from '../data/dataset.ts';
import type { Kernel } from '../engine/kernel.ts';
import type { ParameterValues } from '../learners/kit/parameters.ts';
import type { Curve } from '../metrics/curve.ts';
import type { Scores } from '../metrics/metric.ts';
import type { Head } from '../models/head.ts';
import type { LearnerChoice, TestScore } from '../models/history.ts';
import type { BenchmarkConfig, ComparisonConfig, Config, FitConfig, IncrementalConfig } from './config.ts';
import type { FitFindings, Leak } from './fit/findings.ts';
import type { FoldResult, Minimality } from './incremental/summary.ts';
import type { LotReport, Standing } from './lots/report.ts';
import type { SplitRule } from './splits/rule.ts';

/** Paused work was stopped by the user and interrupted work by a crash or a quit. Both can be resumed. */
export type Status = 'queued' | 'running' | 'paused' | 'interrupted' | 'finished' | 'cancelled' | 'failed';

export const isActive = (status: Status) => status === 'queued' || status === 'running';
export const isResumable = (status: Status) => status === 'paused' || status === 'interrupted';

/** A data set of the workspace, and the one that it is tested on if the settings ask for one. */
export interface DataChoice {
  datasetId: number;
  testId: number | null;
}

/** All that it takes to start an experiment. Only a benchmark has more than one data set. */
export interface Plan<Settings extends Config = Config> {
  config: Settings;
  data: DataChoice[];
}

/** Against the batch solution, over the rounds so far. */
export interface Regret {
  comparatorLoss: number;
  comparatorNorm: number;
  regret: number;
  /** Null where no theorem applies, and `noBound` then says why. */
  mistakeBound: number | null;
  noBound: string | null;
}

export interface RunProgress {
  /** These counts include the past of a model that goes on training. */
  examples: number;
  /** The online metrics, by name. */
  metrics: Scores;
  /** The online error as a count. Null for a learner that takes all its rows at once, which has no curve either. */
  mistakes: number | null;
  size: number;
  bytes: number;
  /** What predicting alone takes, once it has a model. Null for one that C cannot hold. */
  predictorBytes?: number | null;
  /** Spent in the learner: without reading, testing or saving. */
  trainSeconds: number;
  /** How much of this run's work is done, from 0 to 1. */
  fraction: number;
  curve: Curve;
  /** Of a run that went on from a model, once it has finished. */
  lot?: LotReport;
  /** If it was asked for. Its curve then has `regret`, and `mistakeBound` wherever that holds. */
  regret?: Regret;
  warnings: Message[];
}

export interface Run extends RunProgress {
  id: number;
  /** Its row of the results table, which its repeats share. */
  variant: number;
  repeat: number;
  /** The fold that it is tested on, in a cross-validation. */
  fold: number | null;
  /** With every parameter filled in. */
  learner: LearnerChoice;
  kernel: Kernel;
  status: Status;
  failure: Failure | null;
  test: TestScore | null;
  /** Null until it has finished, and once its model is deleted. */
  modelId: number | null;
}

/** What a look at the data finds and settles before any learner sees it. */
export interface Preflight {
  /** The label column's name; null for LIBSVM data. */
  label: string | null;
  split: SplitRule;
  /** Only a fit looks for them. */
  leaks: Leak[];
  /** The rows that one run trains on. */
  trainingRows: number;
  testRows: number;
  classes: string[];
  /** The rows of each class. Empty in an experiment of workspace format 1. */
  trainingCounts: number[];
  testCounts: number[];
  /** The one that the models start with, still to be fitted. */
  head: Head;
  /** Of a model that goes on training row by row. */
  standing?: Standing;
  /** With gamma filled in. */
  kernel: Kernel;
  /** The error of always naming the commonest training class, on the training and on the held-out rows. */
  majorityError: number;
  majorityTestError: number | null;
  /** In their place for a number: the scores of always predicting the training mean. */
  meanScores?: { online: Scores; test: Scores };
  /** Where a drifting target shifts, in examples seen. Empty when the order is shuffled. */
  changes: NonNullable<DataDescription['changes']>;
  warnings: Message[];
}

/** Which rows a run trains and is tested on, and in which order. */
export type Split = Pick<Run, 'repeat' | 'fold'>;

export interface Trial {
  gamma: number;
  /** The tuned ones only. */
  parameters: ParameterValues;
  /** The most rows that it was tried on, and the experiment's metric there; null if it failed. */
  rows: number;
  score: number | null;
}

export interface Tuning {
  variant: number;
  /** In a cross-validation each fold is tuned on its own training rows. */
  split?: Split;
  /** The best first. */
  trials: Trial[];
  done: boolean;
}

interface Study {
  /** By fold: null until it starts, and with fewer steps than asked until it ends. */
  folds: (FoldResult | null)[];
  minimality: Minimality | null;
}

export interface ExperimentSummary<Settings extends Config = Config> extends Plan<Settings> {
  kind: Settings['kind'];
  id: number;
  name: string;
  note: string;
  /** In milliseconds since 1970. */
  createdAt: number;
  datasetName: string;
  /** Finished once nothing is left to do and something succeeded; single runs may still have failed. */
  status: Status;
  fraction: number;
  /** The name of the model whose training it continues. */
  continues: string | null;
  /** The benchmark that it is a part of. */
  parentId?: number | null;
  /** That model, while it is in the workspace. */
  continuedModelId?: number | null;
  failedRuns?: number;
  cancelledRuns?: number;
}

export interface ExperimentRecord<Settings extends Config> extends ExperimentSummary<Settings> {
  preflight: Preflight;
  failure: Failure | null;
  /** The command line that gives the same results. */
  command: string;
  /** Each ends in a model. A kind that makes no models has none. */
  runs: Run[];
}

export interface Comparison extends ExperimentRecord<ComparisonConfig> {
  tuning: Tuning[];
}

export interface IncrementalStudy extends ExperimentRecord<IncrementalConfig> {
  study: Study | null;
}

/** It has one run, whose model is the best so far. */
export interface Fit extends ExperimentRecord<FitConfig> {
  fit: FitFindings;
}

/** One data set of a benchmark, and how its comparison stands. */
export interface BenchmarkPart extends Pick<Comparison, 'status' | 'failure' | 'runs'> {
  name: string;
  /** Of the comparison. Null if it could not start. */
  id: number | null;
  preflight?: Preflight;
}

export interface Benchmark extends ExperimentRecord<BenchmarkConfig> {
  /** The learners', by variant. Tuning may set them apart on one data set, but does not rename them here. */
  titles: string[];
  parts: BenchmarkPart[];
}

export type Experiment = Benchmark | Comparison | IncrementalStudy | Fit;
export type Kind = Experiment['kind'];
export type ExperimentOf<Own extends Kind> = Extract<Experiment, { kind: Own }>;
