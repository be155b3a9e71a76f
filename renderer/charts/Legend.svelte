<script lang="ts">
  import { type Figure, seriesKey } from '../../app/charts/figure.ts';
  import { legendSeries } from '../../app/charts/range.ts';
  import Swatch from './Swatch.svelte';
  import type { Viewing } from './viewing.svelte.ts';

  let { figures, viewing }: { figures: Figure[]; viewing: Viewing } = $props();

  const all = $derived(figures.flatMap(legendSeries));
  const entries = $derived(Map.groupBy(all, seriesKey));
</script>

<div class="wrap" role="group" aria-label="Legend">
  {#each entries as [key, [series]] (key)}
    <button
      class="row"
      aria-pressed={!series.hidden}
      title="{series.hidden ? 'Show' : 'Hide'} {series.label}"
      onclick={() => viewing.toggle(series)}
    >
      <Swatch {series} /><span class="clipped">{series.label}</span>
    </button>
  {/each}
</div>

<style>
  div {
    gap: 0 2px;
    max-height: 124px;
    margin: -2px -8px;
    padding: 2px;
    overflow-y: auto;
  }
  button {
    gap: 5px;
    max-width: 340px;
    height: 24px;
    padding: 0 6px;
    border-radius: 4px;
    outline-offset: -2px;
    font-size: var(--small);
  }
  button:hover {
    background: var(--sunken);
  }
  [aria-pressed='false'] {
    color: var(--muted);
    text-decoration: line-through;
  }
  [aria-pressed='false'] :global(svg) {
    opacity: 0.25;
  }
</style>
