<script lang="ts">
  import { lotFigures } from '../../app/charts/figures/lots.ts';
  import type { Origin } from '../../app/models/history.ts';
  import ChartCard from '../charts/ChartCard.svelte';

  let { origins }: { origins: readonly Origin[] } = $props();

  /** Of one lot, the table says it all. */
  const figures = $derived(origins.filter(({ lot }) => lot?.judged).length > 1 ? lotFigures(origins) : []);
</script>

{#if figures.length}
  <div class="columns" style:--column="380px" style:--plot-height="240px">
    {#each figures as figure (figure.title)}<ChartCard figures={[figure]} />{/each}
  </div>
{/if}
