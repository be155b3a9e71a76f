import type { PickedFile } from '../../app/contract.ts';
import { dropTarget, importFile } from '../state/files.ts';
import { route } from '../state/route.svelte.ts';

/** Takes the data files that are dropped on the window while that tab of a model is shown. */
export function takeDrops(tab: string, take: (file: PickedFile) => unknown): void {
  $effect(() => {
    if (route.tab !== tab) return undefined;
    dropTarget.take = take;
    // The next tab may have put its own there already.
    return () => dropTarget.take === take && (dropTarget.take = null);
  });
}

/** Imports them as the model's own data was read, and hands the data set on. */
export function importDrops(tab: string, take: (datasetId: number) => void): void {
  takeDrops(tab, async (file) => {
    const dataset = await importFile({ file, like: { kind: 'model', id: Number(route.item) } });
    if (dataset) take(dataset.id);
  });
}
