// Lets a form's failure find the field that it is about.
import { createContext } from 'svelte';
import { SvelteSet } from 'svelte/reactivity';
import type { Failure } from '../../app/core/errors.ts';

const [getForm, setForm, hasForm] = createContext<{ failure: () => Failure | null; fields: Set<string> }>();

export function provideFaults(failure: () => Failure | null) {
  const { fields } = setForm({ failure, fields: new SvelteSet() });
  return {
    /** The failure that no field on show answers for, which the form must then show itself. */
    get unclaimed(): Failure | null {
      const field = failure()?.field;
      return field && fields.has(field) ? null : failure();
    },
  };
}

/** The message for a field of the enclosing form, for as long as the calling component lives. */
export function faultOf(field: () => string | undefined): () => string | undefined {
  if (!hasForm()) return () => undefined;
  const { failure, fields } = getForm();
  $effect(() => {
    const name = field() ?? '';
    fields.add(name);
    return () => fields.delete(name);
  });
  return () => (failure()?.field === (field() ?? '') ? failure()?.message : undefined);
}
