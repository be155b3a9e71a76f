<script lang="ts">
  import { againstSizeFigure, sweepFigure } from '../../../app/charts/figures/sweep.ts';
  import { summariseRuns } from '../../../app/studies/comparison.ts';
  import type { Comparison } from '../../../app/studies/experiment.ts';
  import ChartCard from '../../charts/ChartCard.svelte';
  import Curves from './Curves.svelte';
  import { openModelOf } from './models.ts';
  import Regions from './Regions.svelte';
  import Regret from './Regret.svelte';
  import ResultsTable from './ResultsTable.svelte';
  import Sweep from './Sweep.svelte';
  import Tuning from './Tuning.svelte';
  import WentOn from './WentOn.svelte';

  let { experiment }: { experiment: Comparison } = $props();

  const results = $derived(summariseRuns(experiment));
  const sweepsBudget = $derived(experiment.config.budgets.length > 0);
  const isSweep = $derived(sweepsBudget || experiment.config.sweep !== null);
  const hasCurves = $derived(experiment.runs.some((run) => run.examples > 0));
  /** A model that takes its rows all at once has no curves, so before and after is all that there is to show. */
  const isLotAlone = $derived(experiment.continues !== null && experiment.runs[0].mistakes === null);
  const openModel = (variant: number) => openModelOf(results.find((result) => result.variant === variant));
</script>

{#snippet tuning()}
  {#if experiment.tuning.length}<Tuning {experiment} {results} />{/if}
{/snippet}

{#if experiment.continues !== null}<WentOn {experiment} isAlone={isLotAlone} />{/if}
{#if !isLotAlone}
  <!-- Until training starts, tuning is all that there is to watch. -->
  {#if !hasCurves}{@render tuning()}{/if}
  {#if experiment.config.sweep}<ChartCard figures={[sweepFigure(experiment)]} onpick={openModel} />{/if}
  {#if sweepsBudget}<Sweep {experiment} {results} onpick={openModel} />{/if}
  {#if !isSweep}<Curves {experiment} />{/if}
  <ResultsTable {experiment} {results} />
  {#if experiment.config.regret}<Regret {experiment} />{/if}
  {#if hasCurves}{@render tuning()}{/if}
  {#if isSweep}<Curves {experiment} />{/if}
  <div class="columns" style:--column="520px" style:--plot-height="clamp(320px, 42vh, 460px)">
    {#if !experiment.config.sequences}<Regions {experiment} {results} />{/if}
    {#if !sweepsBudget}<ChartCard figures={[againstSizeFigure(experiment)]} onpick={openModel} />{/if}
  </div>
{/if}
