import type { PickedFile } from '../../app/contract.ts';
import { experimentOn } from '../experiments/next.svelte.ts';
import { dropTarget, openModel } from '../state/files.ts';
import { importPrompt } from '../state/prompts.svelte.ts';

/** For a file that arrives unasked: dropped on the window, or opened by the menu or the system. */
export async function openFile(file: PickedFile): Promise<void> {
  if (file.kind === 'model') return openModel(file);
  if (dropTarget.take) return dropTarget.take(file);
  const dataset = await importPrompt.ask({ file });
  if (dataset) experimentOn(dataset);
}
