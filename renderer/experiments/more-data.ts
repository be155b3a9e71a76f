// The form's further data sets, which make a comparison or a sweep a benchmark.
import { InputError } from '../../app/core/errors.ts';
import type { BenchmarkConfig } from '../../app/studies/config.ts';
import { library } from '../state/library.svelte.ts';

export interface MoreDataDraft {
  datasetId: number | null;
  heldOut: string | number;
  moreData: BenchmarkConfig['moreData'];
}

/** Without those that were deleted since they were picked, or have become the first data set or its test set. */
export const moreDataOf = ({ moreData, datasetId: first, heldOut }: MoreDataDraft) =>
  moreData.filter(
    ({ datasetId }) => datasetId !== first && datasetId !== heldOut && library.dataset(datasetId),
  );

export function benchmarkSettings(draft: MoreDataDraft) {
  const moreData = moreDataOf(draft).map(({ datasetId, testId }) => {
    if (typeof draft.heldOut !== 'number') return { datasetId, testId: null };
    if (library.dataset(testId)) return { datasetId, testId };
    throw new InputError(
      `Pick test data for ${library.dataset(datasetId)?.name} here, or hold out a share of each.`,
      'moreData',
    );
  });
  return moreData.length ? { kind: 'benchmark', moreData } : {};
}
