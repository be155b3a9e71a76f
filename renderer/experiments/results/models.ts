import type { VariantResult } from '../../../app/studies/comparison.ts';
import { notices } from '../../state/notices.svelte.ts';
import { go } from '../../state/route.svelte.ts';

/** The model of the first repeat that still has one. */
export const modelOf = (result?: VariantResult) =>
  result?.runs.find(({ modelId }) => modelId)?.modelId ?? null;

export function openModelOf(result?: VariantResult): void {
  const model = modelOf(result);
  if (model === null)
    notices.show('That model has been deleted. Run the experiment again to get it back.', 'danger');
  else go('models', model);
}
