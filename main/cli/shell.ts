// What every command does around its own work: opening the workbench, showing progress, and answering Ctrl-C.
import { accessSync, constants } from 'node:fs';
import { Readable } from 'node:stream';
import { InputError } from '../../app/core/errors.ts';
import { SAMPLE_PREFIX } from '../../app/data/samples.ts';
import { explainFileError } from '../disk.ts';
import type { DataOrigin, FileOrigin, PipeOrigin } from '../origins.ts';
import { sampleOrigin } from '../workbench/datasets.ts';
import { Workbench, type WorkbenchOptions } from '../workbench/workbench.ts';
import { ECHO_MS, onInterrupt } from './signals.ts';
import { clearProgress, progressLine, tell } from './terminal.ts';

export const fileOrigin = (path: string): FileOrigin => ({ kind: 'file', name: path, path });

let inputIsTaken = false;

export function standardInput(): PipeOrigin {
  if (inputIsTaken) throw new InputError('Standard input can be read only once.');
  inputIsTaken = true;
  const stream = Readable.toWeb(process.stdin, {
    strategy: { highWaterMark: 4 },
  }) as ReadableStream<Uint8Array>;
  return { kind: 'pipe', name: 'standard input', stream };
}

/** For a file that will be read only after long work. */
export function checkReadable(argument: string): void {
  const origin = originOf(argument);
  try {
    if (origin.kind === 'file') accessSync(origin.path, constants.R_OK);
  } catch (error) {
    throw explainFileError(error, 'read', argument);
  }
}

export function originOf(argument: string): DataOrigin {
  if (argument.startsWith(SAMPLE_PREFIX)) return sampleOrigin(argument.slice(SAMPLE_PREFIX.length));
  return argument === '-' ? standardInput() : fileOrigin(argument);
}

export type ShellOptions = WorkbenchOptions & { plugins?: string[] };

/** A task's name is also what its progress line says. */
export async function withWorkbench(
  { plugins = [], ...options }: ShellOptions,
  work: (workbench: Workbench) => Promise<void>,
) {
  const workbench = new Workbench(options);
  const lines = new Map<string, ReturnType<typeof progressLine>>();
  const lineOf = (activity: string) =>
    lines.get(activity) ?? lines.set(activity, progressLine(activity)).get(activity);
  workbench.subscribe((event) => {
    if (event.type === 'task' && event.task) lineOf(event.task)?.(event.fraction, event.rows);
    if (event.type === 'run' || event.type === 'experiment') {
      const { fraction } = workbench.activity;
      if (fraction !== null) lineOf('Training')?.(fraction);
    }
  });
  onInterrupt(
    () => {
      void workbench.interrupt();
      setTimeout(() => tell('Finishing the rows that were read. Ctrl-C again drops them.'), ECHO_MS).unref();
    },
    () => workbench.abort(),
  );
  try {
    for (const file of plugins) await workbench.plugins.load(file);
    await work(workbench);
  } finally {
    clearProgress();
    await workbench.close();
  }
}
