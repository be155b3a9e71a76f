import type { ModelSummary } from '../../app/models/views.ts';
import { workspace } from '../state/workspace.svelte.ts';
import { deletionPrompt } from '../state/prompts.svelte.ts';
import { go } from '../state/route.svelte.ts';
import { call } from '../state/workbench.ts';

export const mistakeRateOf = ({ mistakes, examples }: ModelSummary) =>
  mistakes === null || !examples ? null : mistakes / examples;

export const testErrorOf = ({ test }: ModelSummary) => (test?.examples ? test.errors / test.examples : null);

export async function deleteModel({ id, name, experimentId }: ModelSummary): Promise<void> {
  const consequence =
    experimentId === null
      ? 'The file that it was opened from is left alone.'
      : 'Its support set goes with it. The experiment keeps its curves and results, and saved files are left alone.';
  if (!(await deletionPrompt.ask({ kind: 'model', name, consequence }))) return;
  await call('models.delete', { id });
  go('models');
  await workspace.refresh.models();
}
