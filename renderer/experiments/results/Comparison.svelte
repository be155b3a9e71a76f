<script lang="ts">
  import { testErrorFigure } from '../../../app/charts/figures.ts';
  import { summariseRuns } from '../../../app/studies/comparison.ts';
  import type { Experiment } from '../../../app/studies/experiment.ts';
  import ChartCard from '../../charts/ChartCard.svelte';
  import Curves from './Curves.svelte';
  import { openModelOf } from './models.ts';
  import Regions from './Regions.svelte';
  import ResultsTable from './ResultsTable.svelte';
  import Sweep from './Sweep.svelte';
  import Tuning from './Tuning.svelte';

  let { experiment }: { experiment: Experiment } = $props();

  const results = $derived(summariseRuns(experiment.runs));
  const isSweep = $derived(experiment.config.budgets.length > 0);
  const isTested = $derived(experiment.runs.some((run) => run.test));
  const openModel = (variant: number) => openModelOf(results.find((result) => result.variant === variant));
</script>

{#if isSweep}
  <Sweep {experiment} {results} onpick={openModel} />
{:else}
  <Curves {experiment} />
{/if}
<ResultsTable {experiment} {results} />
{#if experiment.tuning.length}<Tuning tuning={experiment.tuning} {results} />{/if}
{#if isSweep}<Curves {experiment} />{/if}
<div class="columns">
  <Regions {experiment} {results} />
  {#if isTested && !isSweep}<ChartCard figures={[testErrorFigure(experiment)]} onpick={openModel} />{/if}
</div>

<style>
  div {
    --column: 520px;
    --plot-height: clamp(320px, 42vh, 460px);
  }
</style>
