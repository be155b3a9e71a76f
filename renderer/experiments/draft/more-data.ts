// The form's further data sets, which make a comparison or a sweep a benchmark.
import { InputError } from '../../../app/core/errors.ts';
import type { DataChoice } from '../../../app/studies/experiment.ts';
import { workspace } from '../../state/workspace.svelte.ts';
import { compares, descriptionOf, type Draft, hasSequences } from './draft.ts';

/** Neither the first data set nor its test set can. Sequences and single rows have no learner in common. */
export const canJoin = (draft: Draft, datasetId: number) =>
  datasetId !== draft.datasetId &&
  datasetId !== draft.heldOut &&
  hasSequences({ datasetId }) === hasSequences(draft);

/** Without those that were deleted since they were picked, or can no longer join. */
export const moreDataOf = (draft: Draft) =>
  draft.moreData.filter(({ datasetId }) => canJoin(draft, datasetId) && workspace.dataset(datasetId));

export function areTables(draft: Draft): boolean {
  const all = [draft, ...moreDataOf(draft)];
  return all.every((one) => !['libsvm', 'sample'].includes(descriptionOf(one)?.format ?? ''));
}

/** A table's columns are often skewed, and its predictions are acted on, which takes probabilities. Other data is left as it is. */
export function usualSettingsOf(draft: Draft) {
  const calibrate = areTables(draft);
  return { scale: calibrate ? ('robust' as const) : ('auto' as const), calibrate };
}

/** The settings that the user has left as they were follow the data sets, whichever of those came first. */
export function pickMoreData(draft: Draft, moreData: Draft['moreData']): void {
  const before = usualSettingsOf(draft);
  draft.moreData = moreData;
  const after = usualSettingsOf(draft);
  if (draft.scale === before.scale) draft.scale = after.scale;
  if (draft.calibrate === before.calibrate) draft.calibrate = after.calibrate;
}

/** Throws an InputError if some of it is still to be picked. */
export function dataOf(draft: Draft): DataChoice[] {
  const { datasetId, heldOut, mode } = draft;
  if (datasetId === null) throw new InputError('Pick the data to learn from, or import a file.', 'datasetId');
  const first = { datasetId, testId: typeof heldOut === 'number' && mode !== 'incremental' ? heldOut : null };
  if (!compares(mode)) return [first];
  const moreData = moreDataOf(draft).map(({ datasetId, testId }) => {
    if (typeof draft.heldOut !== 'number') return { datasetId, testId: null };
    if (workspace.dataset(testId)) return { datasetId, testId };
    throw new InputError(
      `Pick test data for ${workspace.dataset(datasetId)?.name} here, or hold out a share of each.`,
      'moreData',
    );
  });
  return [first, ...moreData];
}
