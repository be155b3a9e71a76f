<!-- The shared cursor and its readings. They lie over the canvas, so moving them redraws nothing. -->
<script lang="ts">
  import type { ChartArea } from 'chart.js';
  import { VALUE_FORMATS } from '../../app/charts/axes.ts';
  import type { Figure } from '../../app/charts/figure.ts';
  import { readingsAt } from './readings.ts';
  import Swatch from './Swatch.svelte';

  let { figure, at, pixel, area }: { figure: Figure; at: number; pixel: number; area: ChartArea } = $props();

  const MOST_READINGS = 14;
  const readings = $derived(readingsAt(figure, at));
</script>

<div class="line" style:left="{pixel}px" style:top="{area.top}px" style:height="{area.height}px"></div>
<div class={['readings', { leftward: pixel > area.left + area.width / 2 }]} style:--pixel="{pixel}px">
  <strong>{figure.x.title}: {VALUE_FORMATS[figure.x.unit](at)}</strong>
  {#each readings.slice(0, MOST_READINGS) as { series, text }, i (i)}
    <p class="row"><Swatch {series} /><span class="clipped grow">{series.label}</span>{text}</p>
  {/each}
  {#if readings.length > MOST_READINGS}<p class="muted">and {readings.length - MOST_READINGS} more</p>{/if}
</div>

<style>
  div {
    position: absolute;
    pointer-events: none;
  }
  .line {
    border-left: 1px solid var(--muted);
  }
  .readings {
    top: 0;
    left: calc(var(--pixel) + 8px);
    max-width: min(280px, 100% - var(--pixel) - 8px);
    padding: 5px 7px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--surface) 92%, transparent);
    font-size: 11px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .leftward {
    right: calc(100% - var(--pixel) + 8px);
    left: auto;
    max-width: min(280px, var(--pixel) - 8px);
  }
  p {
    gap: 5px;
  }
</style>
