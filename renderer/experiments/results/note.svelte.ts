import { onDestroy, untrack } from 'svelte';
import type { ExperimentSummary } from '../../../app/studies/experiment.ts';
import { call } from '../../state/workbench.ts';

const SAVE_AFTER_MS = 300;

/** An experiment's note. It is saved as it is typed, and follows what another window saves. */
export class Note {
  text = $state('');
  readonly #id: number;
  #saved = '';
  /** The versions that were sent and have not come back yet. One that comes back must not replace newer typing. */
  #underWay: string[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(experiment: () => ExperimentSummary) {
    this.#id = untrack(experiment).id;
    const stored = $derived(experiment().note);
    $effect.pre(() => {
      const note = stored;
      untrack(() => this.#hear(note));
    });
    onDestroy(() => this.save());
  }

  #hear(stored: string): void {
    const echo = this.#underWay.indexOf(stored);
    this.#underWay = echo < 0 ? [] : this.#underWay.slice(echo + 1);
    if (echo < 0 && this.text === this.#saved) this.text = this.#saved = stored;
  }

  saveSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), SAVE_AFTER_MS);
  }

  save(): void {
    clearTimeout(this.#timer);
    if (this.text === this.#saved) return;
    this.#underWay.push((this.#saved = this.text));
    void call('experiments.edit', { id: this.#id, note: this.text });
  }
}
