<script lang="ts">
  import TextField from '../../components/TextField.svelte';
  import { ownParameters, parameterField } from '../draft.ts';

  let { learner, typed = $bindable() }: { learner: string; typed: Record<string, string> } = $props();
</script>

{#each ownParameters(learner) as [key, parameter] (key)}
  <TextField
    label={parameter.title}
    name={parameterField(learner, key)}
    help={parameter.help}
    placeholder={String(parameter.default ?? 'Not set')}
    bind:value={typed[key]}
  />
{/each}
