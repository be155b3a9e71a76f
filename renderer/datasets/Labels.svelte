<!-- How the label's values are spread: a number's histogram, or the balance of the classes. -->
<script lang="ts">
  import type { DataDescription } from '../../app/data/dataset.ts';
  import { describeLabelSpread } from '../../app/data/measurements.ts';
  import ClassBalance from './ClassBalance.svelte';
  import Histogram from './Histogram.svelte';

  let { classes, labelSpread }: Pick<DataDescription, 'classes' | 'labelSpread'> = $props();
</script>

{#if labelSpread}
  <div class="row">
    <Histogram of="the label" bins={labelSpread.histogram} look="label" />
    <span class="muted">{describeLabelSpread(labelSpread)}</span>
  </div>
{:else}
  <ClassBalance {classes} />
{/if}
