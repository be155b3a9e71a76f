<script lang="ts">
  import TextField from '../../components/TextField.svelte';
  import { type Draft, impliedValue, ownParameters, parameterField } from '../draft/draft.ts';

  let { learner, draft = $bindable() }: { learner: string; draft: Draft } = $props();
</script>

{#each ownParameters(learner, draft) as [key, parameter] (key)}
  <TextField
    label={parameter.title}
    name={parameterField(learner, key)}
    help={parameter.help}
    placeholder={String(impliedValue(parameter, draft.order) ?? parameter.default ?? 'Not set')}
    bind:value={draft.parameters[learner][key]}
  />
{/each}
