<script lang="ts">
  import { counted } from '../../../app/data/wording.ts';
  import DatasetField from '../../datasets/DatasetField.svelte';
  import { addSample } from '../../state/files.ts';
  import { workspace } from '../../state/workspace.svelte.ts';
  import { compares, type Draft } from '../draft/draft.ts';
  import { pickDataset } from '../draft/next.svelte.ts';
  import Group from './Group.svelte';
  import type { LivePreflight } from './preflight.svelte.ts';
  import SplitField from './SplitField.svelte';
  import HeldOutFields from './HeldOutFields.svelte';
  import MoreDataField from './MoreDataField.svelte';

  let { draft = $bindable(), split }: { draft: Draft; split: LivePreflight['split'] } = $props();

  const dataset = $derived(workspace.dataset(draft.datasetId));

  const help = $derived.by(() => {
    if (!dataset) return 'Import a file, or pick a sample.';
    const { rows, features, classes, sequences } = dataset.description;
    return [
      counted(rows, 'row') + (sequences ? ` in ${counted(sequences, 'sequence')}` : ''),
      counted(features, 'feature'),
      classes.length ? counted(classes.length, 'class', 'classes') : 'a number to predict',
    ].join(', ');
  });

  /** A text is a sample's name. */
  async function pick(choice: number | string | null) {
    const picked = typeof choice === 'string' ? await addSample(choice) : workspace.dataset(choice);
    if (picked) pickDataset(draft, picked);
  }
</script>

<Group title="Data">
  <DatasetField
    label="Training data"
    name="datasetId"
    {help}
    before={dataset ? [] : [[null, 'Choose…']]}
    after={workspace.unusedSamples.map(({ name, title }): [string | null, string] => [
      name,
      `Sample: ${title}`,
    ])}
    bind:value={() => dataset?.id ?? null, pick}
  />
  {#if draft.mode !== 'incremental'}
    <HeldOutFields bind:draft like={dataset && { kind: 'dataset', id: dataset.id }} />
  {/if}
  <SplitField bind:draft {split} />
  {#if dataset && compares(draft.mode)}<MoreDataField bind:draft />{/if}
</Group>
