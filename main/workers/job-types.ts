// The input, report and result of each job, read off the job itself.
import type { Context } from './context.ts';
import type { JOBS } from './jobs/index.ts';

export type JobName = keyof typeof JOBS;
type JobOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type JobInput<Name extends JobName> = Parameters<JobOf<Name>>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<JobOf<Name>>>;
export type JobReport<Name extends JobName> =
  Parameters<JobOf<Name>>[1] extends Context<infer Report> ? Report : never;
