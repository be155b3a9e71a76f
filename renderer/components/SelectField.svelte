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
    <!-- Not bound, since a binding would answer an undefined value by choosing the first option for the user. -->
    <select
      {...attributes}
      {value}
      onchange={({ currentTarget }) => ([value] = options[currentTarget.selectedIndex])}
    >
      {#each options as [option, title], i (i)}
        <option value={option}>{title}</option>
      {/each}
      {#if !options.some(([option]) => option === value)}<option {value} selected disabled hidden>
          {value}
        </option>{/if}
    </select>
    {@render button?.()}
  {/snippet}
</Field>
