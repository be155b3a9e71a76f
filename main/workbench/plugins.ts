import { stat } from 'node:fs/promises';
import path from 'node:path';
import type { Registry } from '../../app/learners/kit/learner.ts';
import { checkNoClash, type LearnerOutline, standInFor } from '../../app/learners/outline.ts';
import { LEARNERS } from '../../app/learners/registry.ts';
import { explainFileError } from '../disk.ts';
import type { JobResult } from '../workers/job-types.ts';
import type { Services } from './services.ts';

/**
 * The user's own learners. A plug-in is code, so only a shell can call `load`, for a file that the user named on this
 * machine. No request of the contract leads here, and nothing that is stored does.
 */
export class PluginService {
  registry: Registry = LEARNERS;
  private readonly services: Pick<Services, 'pool' | 'tasks' | 'emit'>;
  /** Each plug-in's learners, by its file's full path. */
  private readonly loaded = new Map<string, LearnerOutline[]>();

  constructor(services: Pick<Services, 'pool' | 'tasks' | 'emit'>) {
    this.services = services;
  }

  get outlines(): LearnerOutline[] {
    return [...this.loaded.values()].flat();
  }

  /** Loading a file again takes its new contents. If it fails, the learners stay as they were. */
  async load(name: string, takenFlags: readonly string[] = []): Promise<LearnerOutline[]> {
    const { pool, tasks, emit } = this.services;
    const { mtimeMs } = await stat(name).catch((error: unknown) =>
      Promise.reject(explainFileError(error, 'read', `the plug-in ${name}`)),
    );
    const file = { name, path: path.resolve(name), version: mtimeMs };
    const earlier = pool.plugins;
    pool.plugins = [...earlier.filter((other) => other.path !== file.path), file];
    const outlining = tasks.run('outlinePlugin', { position: pool.plugins.length - 1 });
    const withFile = pool.plugins;
    pool.plugins = earlier;
    const learners = await outlining;
    const others = [...this.loaded].flatMap(([otherPath, outlines]) =>
      otherPath === file.path ? [] : outlines,
    );
    learners.forEach((learner, i) =>
      checkNoClash(learner, [...LEARNERS, ...others, ...learners.slice(0, i)], takenFlags),
    );
    pool.plugins = withFile;
    this.loaded.set(file.path, learners);
    this.registry = [...LEARNERS, ...this.outlines.map(standInFor)];
    emit({ type: 'changed', list: 'learners' });
    return learners;
  }

  /** Runs the conformance checks on the learners of a file that is loaded. */
  check(name: string): Promise<JobResult<'checkPlugin'>> {
    const { pool, tasks } = this.services;
    return tasks.run('checkPlugin', {
      position: pool.plugins.findIndex((file) => file.path === path.resolve(name)),
    });
  }
}
