<script lang="ts">
  import TextField from '../../components/TextField.svelte';
  import DatasetField from '../../datasets/DatasetField.svelte';
  import type { Like } from '../../state/prompts.svelte.ts';
  import { DEFAULT_PERCENT, type Draft } from '../draft.ts';

  let { draft = $bindable(), like }: { draft: Pick<Draft, 'datasetId' | 'heldOut' | 'percent'>; like: Like } =
    $props();
</script>

<div class={{ 'wide-and-narrow': draft.heldOut === 'split' }}>
  <DatasetField
    label="Test data"
    name="test"
    help="Scored once training ends."
    before={[
      ['none', 'None'],
      ['split', 'Hold out a share'],
    ] as const}
    except={draft.datasetId}
    {like}
    bind:value={draft.heldOut}
  />
  {#if draft.heldOut === 'split'}
    <TextField
      label="Share"
      name="share"
      unit="%"
      help="Of each class."
      placeholder={String(DEFAULT_PERCENT)}
      bind:value={draft.percent}
    />
  {/if}
</div>
