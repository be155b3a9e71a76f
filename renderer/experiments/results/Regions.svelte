<!-- One learner's decision regions. They are worked out only while they are in view. -->
<script lang="ts">
  import { regionsFigure } from '../../../app/charts/figures.ts';
  import { toFailure } from '../../../app/errors.ts';
  import { shorten } from '../../../app/format.ts';
  import type { Plane, Regions } from '../../../app/models/views.ts';
  import type { VariantResult } from '../../../app/studies/comparison.ts';
  import { type Experiment, isActive } from '../../../app/studies/experiment.ts';
  import ChartCard from '../../charts/ChartCard.svelte';
  import Card from '../../components/Card.svelte';
  import { coalesced } from '../../state/coalesced.ts';
  import { call } from '../../state/workbench.ts';
  import PlanePicker from './PlanePicker.svelte';

  let { experiment, results }: { experiment: Experiment; results: VariantResult[] } = $props();

  /** Between pictures of a run that is training, so that they take little from it. */
  const REST_MS = 300;

  let variant = $state(0);
  let plane = $state.raw<Plane>(null);
  let inView = $state(false);
  let regions = $state.raw<Regions | null>();
  let problem = $state<string>();
  let drawn = '';

  const { runs, title } = $derived(results[variant]);
  const run = $derived(runs[0]);
  const wanted = $derived(JSON.stringify([run.id, run.examples, run.status, plane]));

  const redraw = coalesced(async () => {
    if (!inView || drawn === wanted) return;
    drawn = wanted;
    try {
      [regions, problem] = [
        await call('experiments.regions', { id: experiment.id, runId: run.id, plane }),
        undefined,
      ];
    } catch (error) {
      [regions, problem] = [null, toFailure(error).message];
    }
    if (inView && isActive(run.status)) await new Promise((resolve) => setTimeout(resolve, REST_MS));
  });

  $effect(() => {
    if (inView && wanted) void redraw();
  });

  function watch(element: Element) {
    const observer = new IntersectionObserver(
      (entries) => (inView = entries[entries.length - 1].isIntersecting),
    );
    observer.observe(element);
    return () => {
      observer.disconnect();
      inView = false;
    };
  }

  const figure = $derived.by(() => {
    if (!regions) return undefined;
    const { subtitle, ...rest } = regionsFigure(regions);
    return { ...rest, subtitle: subtitle ? `${shorten(title, 32)} · ${subtitle}` : title };
  });
</script>

{#snippet pickLearner()}
  <select class="compact" aria-label="Learner to show" bind:value={variant}>
    {#each results as result, i (result.variant)}<option value={i}>{result.title}</option>{/each}
  </select>
{/snippet}

<div class="regions" {@attach watch}>
  {#if regions && figure}
    <ChartCard figures={[figure]} tools={pickLearner}>
      {#if regions.isSlice}<PlanePicker features={regions.features} bind:plane />{/if}
    </ChartCard>
  {:else}
    <Card title="Decision regions" actions={pickLearner}>
      <p class="muted">
        {#if problem}
          {problem}
        {:else if regions === undefined || isActive(run.status)}
          The regions are on their way.
        {:else}
          There is no model to draw: this run did not finish, or its model has been deleted.
        {/if}
      </p>
    </Card>
  {/if}
</div>

<style>
  .regions {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  p {
    align-content: center;
    height: var(--plot-height);
    text-align: center;
  }
</style>
