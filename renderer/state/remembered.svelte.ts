// What the user chose in a view, kept so that it is there when they come back.

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- An entry never changes; its contents are the state.
const memory = new Map<string, object>();

/** The same deep state whenever it is asked for under that key, until the page is reloaded. */
export function remembered<Value extends object>(key: string, initial: Value): Value {
  if (!memory.has(key)) {
    const state = $state(initial);
    memory.set(key, state);
  }
  return memory.get(key) as Value;
}
