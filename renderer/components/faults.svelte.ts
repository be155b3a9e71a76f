// Lets a form's failure find the field that it is about.
import { getContext, setContext, untrack } from 'svelte';
import type { Failure } from '../../app/core/errors.ts';

const KEY = Symbol('faults');

class Faults {
  readonly #failure: () => Failure | null;
  #fields = $state.raw<string[]>([]);

  constructor(failure: () => Failure | null) {
    this.#failure = failure;
  }

  /** The failure that no field on show answers for, which the form must then show itself. */
  get unclaimed(): Failure | null {
    const failure = this.#failure();
    return failure?.field && this.#fields.includes(failure.field) ? null : failure;
  }

  about(field: string): string | undefined {
    const failure = this.#failure();
    return failure?.field === field ? failure.message : undefined;
  }

  /** Registers a field that is on show, and returns the function that unregisters it. */
  answerFor(field: string): () => void {
    untrack(() => (this.#fields = [...this.#fields, field]));
    return () => (this.#fields = this.#fields.filter((other) => other !== field));
  }
}

export const provideFaults = (failure: () => Failure | null) => setContext(KEY, new Faults(failure));

/** The message for a field of the enclosing form, for as long as the calling component lives. */
export function faultOf(field: () => string | undefined): () => string | undefined {
  const faults = getContext<Faults | undefined>(KEY);
  $effect(() => faults?.answerFor(field() ?? ''));
  return () => faults?.about(field() ?? '');
}
