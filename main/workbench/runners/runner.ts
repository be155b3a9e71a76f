import type { SavedHypothesis } from '../../../app/models/saved-hypothesis.ts';
import type { Experiment, Status } from '../../../app/studies/experiment.ts';

/** Does the work of one kind of experiment, from wherever it stands. */
export interface Runner {
  /** Throws a CancelledError if the experiment is halted meanwhile. */
  run(): Promise<void>;
  /** Once `run` has ended with no failure of the whole. */
  status(): Status;
  /** False if the run has no job, queued or at work. */
  cancelRun?(runId: number): Promise<boolean>;
  /** The hypothesis of a run that is under way; null if it is not, or ends first. */
  snapshot?(runId: number): Promise<SavedHypothesis | null>;
}

/** How a benchmark's runner watches and resumes its comparisons, each of which has a runner of its own. */
export interface PartControl {
  readonly underWay: Experiment[];
  get(id: number): Experiment;
  resume(id: number): void;
  outcome(id: number): Promise<Experiment>;
}
