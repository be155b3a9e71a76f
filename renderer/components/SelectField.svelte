<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import Field, { type FieldProps } from './Field.svelte';

  interface Props extends FieldProps {
    value: Value;
    options: readonly (readonly [value: Value, title: string])[];
    /** Stands beside the list. */
    button?: Snippet;
  }
  let { value = $bindable(), options, button, ...field }: Props = $props();
</script>

<Field {...field}>
  {#snippet children(attributes)}
    <select {...attributes} bind:value>
      {#each options as [option, title], i (i)}
        <option value={option}>{title}</option>
      {/each}
    </select>
    {@render button?.()}
  {/snippet}
</Field>
