import type { PickedFile } from '../../app/contract.ts';
import { experimentOn } from '../experiments/draft/next.svelte.ts';
import { dropTarget, importFile, openModel, releaseFile } from '../state/files.ts';
import { importPrompt, replacementPrompt } from '../state/prompts.svelte.ts';

/** For a file that arrives unasked: dropped on the window, or opened by the menu or the system. */
export async function openFile(file: PickedFile): Promise<void> {
  if (file.kind === 'model') return openModel(file);
  if (importPrompt.open) {
    const names = { current: importPrompt.open.question.file.name, next: file.name };
    if (!(await replacementPrompt.ask(names))) return void releaseFile(file);
  }
  // The import may have ended meanwhile. If not, whoever waits for it gets this file instead.
  const { open } = importPrompt;
  if (open) return void (importPrompt.open = { ...open, question: { ...open.question, file } });
  if (dropTarget.take) return dropTarget.take(file);
  const dataset = await importFile({ file });
  if (dataset) experimentOn(dataset);
}
