import type { LearnerDefinition } from '../../app/learners/kit/learner.ts';
import type { PluginFile } from './protocol.ts';

export async function importPlugin(
  file: PluginFile,
  position: number,
  flags: Int32Array,
): Promise<LearnerDefinition[]> {
  throw new Error(`${file.name} ${position} ${flags.length}`);
}
