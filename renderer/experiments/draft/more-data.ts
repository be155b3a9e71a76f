// The form's further data sets, which make a comparison or a sweep a benchmark.
import { InputError } from '../../../app/core/errors.ts';
import { workspace } from '../../state/workspace.svelte.ts';
import type { Draft } from './draft.ts';

/** Without those that were deleted since they were picked, or have become the first data set or its test set. */
export const moreDataOf = ({ moreData, datasetId: first, heldOut }: Draft) =>
  moreData.filter(
    ({ datasetId }) => datasetId !== first && datasetId !== heldOut && workspace.dataset(datasetId),
  );

export function benchmarkSettings(draft: Draft) {
  const moreData = moreDataOf(draft).map(({ datasetId, testId }) => {
    if (typeof draft.heldOut !== 'number') return { datasetId, testId: null };
    if (workspace.dataset(testId)) return { datasetId, testId };
    throw new InputError(
      `Pick test data for ${workspace.dataset(datasetId)?.name} here, or hold out a share of each.`,
      'moreData',
    );
  });
  return moreData.length ? { kind: 'benchmark', moreData } : {};
}
