// Loads a plug-in on a worker. Only a file that the user named to a shell gets here.
import { Console } from 'node:console';
import { registerHooks } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { LearnerDefinition } from '../../app/learners/kit/learner.ts';
import { guardFor, learnersOfPlugin, pluginFault } from '../../app/learners/plugin.ts';
import { FLAG, type PluginFile } from './protocol.ts';

const MARK = 'budgetron-plugin';
let isPrepared = false;

function prepareThread(): void {
  if (isPrepared) return;
  isPrepared = true;
  // What a plug-in prints must not land among a command's results.
  globalThis.console = new Console(process.stderr);
  // A plug-in is an ES module, whatever the package.json beside it says.
  registerHooks({
    resolve(specifier, context, next) {
      const resolved = next(specifier, context);
      const extension = new RegExp(`\\.(js|ts)\\?${MARK}=`).exec(resolved.url)?.[1];
      return extension
        ? { ...resolved, format: extension === 'ts' ? 'module-typescript' : 'module' }
        : resolved;
    },
  });
}

/** While its code runs, the job's flags say so, and the pool ends the worker if that lasts too long. */
export async function importPlugin(
  { name, path, version }: PluginFile,
  position: number,
  flags: Int32Array,
): Promise<LearnerDefinition[]> {
  prepareThread();
  const enter = () => {
    flags[FLAG.pluginCalls]++;
    flags[FLAG.plugin] = position + 1;
  };
  const leave = () => void (flags[FLAG.plugin] = 0);
  enter();
  const module = await (
    import(`${pathToFileURL(path).href}?${MARK}=${version}`) as Promise<{ default?: unknown }>
  )
    .catch((error: unknown) => Promise.reject(pluginFault(name, error)))
    .finally(leave);
  const guard = guardFor(name, (work) => {
    const outer = flags[FLAG.plugin];
    enter();
    try {
      return work();
    } finally {
      flags[FLAG.plugin] = outer;
    }
  });
  return learnersOfPlugin(module.default, name, guard);
}
