<!-- A labelled control with its line of help, which gives way to an error. -->
<script lang="ts" module>
  export interface FieldProps {
    label: string;
    help?: string;
    /** The `Failure.field` that it answers for. */
    name?: string;
  }
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import { faultOf } from './faults.svelte.ts';

  type Attributes = { id: string; 'aria-describedby': string; 'aria-invalid': boolean };

  let { label, help, name, children }: FieldProps & { children: Snippet<[Attributes]> } = $props();
  const id = $props.id();
  const fault = faultOf(() => name);
</script>

<div class="field stack">
  <label class="clipped" for={id} title={label}>{label}</label>
  <div class="control row">
    {@render children({ id, 'aria-describedby': `${id}-help`, 'aria-invalid': fault() !== undefined })}
  </div>
  {#if fault()}
    <p id="{id}-help" class="hint fault" role="alert">{fault()}</p>
  {:else}
    <p id="{id}-help" class="hint">{help}</p>
  {/if}
</div>

<style>
  .field {
    gap: 3px;
  }
  label {
    font-weight: 600;
  }
  .control {
    gap: 6px;
  }
  .control > :global(:is(input, select, textarea)) {
    flex: 1;
    width: 0;
  }
  p {
    line-height: 1.35;
  }
  .fault {
    color: var(--danger);
  }
</style>
