import type { Input } from '../../app/contract.ts';
import { counted } from '../../app/data/wording.ts';
import { type ExperimentSummary, isActive } from '../../app/studies/experiment.ts';
import { workspace } from '../state/workspace.svelte.ts';
import { deletionPrompt } from '../state/prompts.svelte.ts';
import { go } from '../state/route.svelte.ts';
import { call } from '../state/workbench.ts';

export async function startExperiment(input: Input<'experiments.start'>): Promise<number> {
  const { id } = await call('experiments.start', input);
  go('experiments', id);
  return id;
}

export async function deleteExperiment({ id, name, status }: ExperimentSummary): Promise<void> {
  await Promise.all([workspace.refresh.experiments(), workspace.refresh.models()]);
  const models = workspace.modelsOf(id);
  const consequence = [
    isActive(status) ? 'It is still running, and will be stopped.' : '',
    'Its data set stays.',
    models.length
      ? `Its curves and ${counted(models.length, 'model')} go with it:`
      : 'Its curves go with it.',
  ].join(' ');
  const alsoDeleted = models.map((model) => model.name);
  if (!(await deletionPrompt.ask({ kind: 'experiment', name, consequence, alsoDeleted }))) return;
  await call('experiments.delete', { id });
  await workspace.load();
  go('experiments');
}
