<script lang="ts">
  import { DEFAULT_CONFIG } from '../../../app/studies/config.ts';
  import Checkbox from '../../components/Checkbox.svelte';
  import TextField from '../../components/TextField.svelte';
  import type { Draft } from '../draft.ts';
  import Group from './Group.svelte';
  import OrderFields from './OrderFields.svelte';

  let { draft = $bindable() }: { draft: Draft } = $props();
</script>

<Group title="Stream">
  <OrderFields bind:draft />
  {#if draft.mode !== 'incremental'}
    <TextField
      label="Repeats"
      name="repeats"
      help="Two or more shuffles give bands and a paired test."
      placeholder={String(DEFAULT_CONFIG.repeats)}
      bind:value={draft.repeats}
    />
    <Checkbox
      label="Slow motion"
      help="To watch it learn. The results are the same."
      bind:checked={draft.slowMotion}
    />
  {/if}
</Group>
