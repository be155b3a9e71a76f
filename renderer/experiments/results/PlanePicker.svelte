<script lang="ts">
  import { shorten } from '../../../app/core/format.ts';
  import type { Plane, Regions } from '../../../app/models/views.ts';
  import Segmented from '../../components/Segmented.svelte';

  let { features, plane = $bindable() }: { features: Regions['features']; plane: Plane } = $props();

  function useFeatures(use: boolean) {
    plane = use ? { x: features[0].index, y: features[1].index } : null;
  }
</script>

<div class="row wrap">
  <Segmented
    label="Plane"
    options={[
      [false, 'Principal components'],
      [true, 'Two features'],
    ]}
    bind:value={() => plane !== null, useFeatures}
  />
  {#if plane}
    {const { x, y } = $derived(plane)}
    {#each [['x', x, y], ['y', y, x]] as const as [axis, own, other] (axis)}
      <select
        class="compact"
        aria-label="Feature on the {axis} axis"
        bind:value={() => own, (index) => (plane = { x, y, [axis]: index })}
      >
        {#each features as { index, name } (index)}
          <option value={index} disabled={index === other}>{shorten(name, 60)}</option>
        {/each}
      </select>
    {/each}
  {/if}
</div>
