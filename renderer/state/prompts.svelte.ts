// Dialogs that code can await. The shell shows whichever has a question.
import type { Dataset, Input, PickedFile } from '../../app/contract.ts';

class Prompt<Question, Answer> {
  open = $state.raw<{ question: Question; answer: (answer?: Answer) => void } | null>(null);

  /** Undefined if the user backs out. */
  ask(question: Question): Promise<Answer | undefined> {
    this.open?.answer();
    return new Promise((resolve) => {
      const answer = (given?: Answer) => {
        if (this.open?.answer === answer) this.open = null;
        resolve(given);
      };
      this.open = { question, answer };
    });
  }
}

export interface Deletion {
  kind: string;
  name: string;
  /** What goes with it, and what stays. */
  consequence: string;
  alsoDeleted?: string[];
}

export type Like = Input<'datasets.import'>['like'];

export interface ImportRequest {
  file: PickedFile;
  like?: Like;
  /** To start from, for a file that was imported before. */
  options?: Dataset['options'];
}

export const deletionPrompt = new Prompt<Deletion, true>();
export const importPrompt = new Prompt<ImportRequest, Dataset>();
/** Whether a file that arrives during an import is to take its place. */
export const replacementPrompt = new Prompt<{ current: string; next: string }, true>();
