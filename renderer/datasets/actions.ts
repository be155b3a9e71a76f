import type { Dataset } from '../../app/contract.ts';
import { counted } from '../../app/data/wording.ts';
import { workspace } from '../state/workspace.svelte.ts';
import { deletionPrompt } from '../state/prompts.svelte.ts';
import { go } from '../state/route.svelte.ts';
import { call } from '../state/workbench.ts';

export async function deleteDataset({ id, name }: Dataset): Promise<void> {
  const { experiments, models } = await call('datasets.dependents', { id });
  const consequence = experiments.length
    ? `${counted(experiments.length, 'experiment')} and ${counted(models, 'model')} will be deleted with it:`
    : 'No experiment uses it. The file that it came from is left alone.';
  if (!(await deletionPrompt.ask({ kind: 'data set', name, consequence, alsoDeleted: experiments }))) return;
  await call('datasets.delete', { id });
  go('datasets');
  await workspace.load();
}
