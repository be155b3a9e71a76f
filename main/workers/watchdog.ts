// A plug-in that hangs cannot be interrupted from inside its worker, so the main thread watches it through the job's flags.
import { InputError } from '../../app/core/errors.ts';
import { formatSeconds } from '../../app/core/format.ts';
import { type Assignment, FLAG, type PluginFile } from './protocol.ts';

const CHECKS_PER_PATIENCE = 5;

/** The plug-in whose code the job is in, if any. */
const runningPlugin = ({ flags, plugins }: Assignment): PluginFile | undefined =>
  plugins[Atomics.load(flags, FLAG.plugin) - 1];

export function deathOf(assignment: Assignment | undefined, reason: string): Error {
  const plugin = assignment && runningPlugin(assignment);
  return plugin
    ? new InputError(`The plug-in ${plugin.name} ended its worker thread: ${reason}`, 'learners')
    : new Error(`Its worker thread died: ${reason}`);
}

/** Calls `onHang` once a single call into a plug-in has lasted that long. Returns the function that stops watching. */
export function watchPlugins(
  assignment: Assignment,
  patienceMs: number,
  onHang: (error: Error) => void,
): () => void {
  if (!assignment.plugins.length) return () => undefined;
  let [calls, checksInSameCall] = [-1, 0];
  const timer = setInterval(() => {
    const [plugin, now] = [runningPlugin(assignment), Atomics.load(assignment.flags, FLAG.pluginCalls)];
    checksInSameCall = plugin && now === calls ? checksInSameCall + 1 : 0;
    calls = now;
    if (!plugin || checksInSameCall < CHECKS_PER_PATIENCE) return;
    onHang(
      new InputError(
        `The plug-in ${plugin.name} hangs: one call took over ${formatSeconds(patienceMs / 1000)}, so it was stopped.`,
        'learners',
      ),
    );
  }, patienceMs / CHECKS_PER_PATIENCE);
  return () => clearInterval(timer);
}
