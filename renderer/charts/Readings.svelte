<!-- What every chart of a group reads at the cursor, a row for each series. -->
<script lang="ts">
  import { VALUE_FORMATS } from '../../app/charts/axes.ts';
  import { type Figure, seriesKey } from '../../app/charts/figure.ts';
  import { shorten } from '../../app/core/format.ts';
  import { readingsAt } from './values.ts';
  import Swatch from './Swatch.svelte';

  /** The rows stand in the order of the lines in the chart at that position. */
  let { figures, position, at }: { figures: Figure[]; position: number; at: number } = $props();

  const MOST_ROWS = 14;
  const columns = $derived(figures.map((figure) => readingsAt(figure, at)));
  const rows = $derived(columns[position]);
  const { title, unit } = $derived(figures[position].x);
</script>

<div role="tooltip" style:--values={figures.length}>
  <strong>{title}: {VALUE_FORMATS[unit](at)}</strong>
  {#each rows.slice(0, MOST_ROWS) as { series } (seriesKey(series))}
    <span class="row"><Swatch {series} />{shorten(series.label, 36)}</span>
    {#each columns as readings, i (i)}
      <span class="numeric">
        {readings.find((other) => seriesKey(other.series) === seriesKey(series))?.text}
      </span>
    {/each}
  {/each}
  {#if rows.length > MOST_ROWS}<p class="muted">and {rows.length - MOST_ROWS} more</p>{/if}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: auto repeat(var(--values), auto);
    column-gap: var(--gap);
    padding: 6px 9px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--surface) 94%, transparent);
    box-shadow: var(--shadow);
    font-size: var(--small);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  strong,
  p {
    grid-column: 1 / -1;
  }
</style>
