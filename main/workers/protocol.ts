// What passes between the pool and a worker.
import type { Outcome } from '../../app/contract.ts';
import type { Workspace } from '../store/open.ts';
import type { Context } from './context.ts';
import type { JOBS } from './jobs/index.ts';

export type JobName = keyof typeof JOBS;
type JobOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type JobInput<Name extends JobName> = Parameters<JobOf<Name>>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<JobOf<Name>>>;
export type JobReport<Name extends JobName> =
  Parameters<JobOf<Name>>[1] extends Context<infer Report> ? Report : never;

/** A busy worker reads no messages, so these flags are in shared memory. */
export const FLAG = { stop: 0, snapshot: 1 } as const;
export const STOP = { cancel: 1, pause: 2 } as const;
export type StopReason = keyof typeof STOP;

export interface Assignment {
  name: JobName;
  input: unknown;
  workspace: Workspace;
  flags: Int32Array;
}

export type WorkerMessage = { report: unknown } | { outcome: Outcome<unknown> };

/** How far a job is that reads rows. */
export interface RowProgress {
  rows: number;
  fraction: number | null;
}
