<!-- Numbers too are typed as text, so that a slip is reported and not dropped. -->
<script lang="ts">
  import Field, { type FieldProps } from './Field.svelte';

  interface Props extends FieldProps {
    value: string | undefined;
    placeholder?: string;
    unit?: string;
  }
  let { value = $bindable(), placeholder, unit, ...field }: Props = $props();
</script>

<Field {...field}>
  {#snippet children(attributes)}
    <input {...attributes} bind:value {placeholder} autocomplete="off" spellcheck="false" />
    {#if unit}<span class="muted">{unit}</span>{/if}
  {/snippet}
</Field>
