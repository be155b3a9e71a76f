<!-- One learner's decision regions, or its predictions of a number. They are worked out only while they are in view. -->
<script lang="ts">
  import type { Axis, Figure } from '../../../app/charts/figure.ts';
  import { regionsFigure } from '../../../app/charts/figures/model.ts';
  import { numberPictureFigure } from '../../../app/charts/figures/numbers.ts';
  import { shorten } from '../../../app/core/format.ts';
  import { isNumeric } from '../../../app/core/target.ts';
  import type { NumberPicture, Plane, Regions } from '../../../app/models/views.ts';
  import type { VariantResult } from '../../../app/studies/comparison.ts';
  import { type Comparison, isActive } from '../../../app/studies/experiment.ts';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { InView } from '../../components/in-view.svelte.ts';
  import { coalesced } from '../../state/coalesced.ts';
  import { call } from '../../state/workbench.ts';
  import { shownFailure } from '../../text.ts';
  import PlanePicker from './PlanePicker.svelte';

  let { experiment, results }: { experiment: Comparison; results: VariantResult[] } = $props();

  /** While a run trains, each picture is followed by a rest this many times as long, to take little from the run. */
  const REST_PER_WORK = 12;
  const NAP_MS = 300;

  const NO_AXIS: Axis = { title: '', unit: 'plain', min: -1, max: 1 };

  let variant = $state(0);
  let plane = $state.raw<Plane>(null);
  const inView = new InView();
  let picture = $state.raw<{ regions: Regions | NumberPicture | null; title: string; problem?: string }>();
  /** Outlives a picture that failed, so that another plane can be picked. */
  let features = $state.raw<Regions['features']>([]);
  let drawn = '';

  const { runs, title } = $derived(results[variant]);
  const run = $derived(runs[0]);
  const subject = $derived(JSON.stringify([run.id, run.status, plane]));
  const wanted = $derived(`${subject} ${run.examples}`);

  /** Ends early when the run stops, or the user asks for another picture. */
  async function restAfter(start: number, shown: string) {
    const work = experiment.config.slowMotion ? 0 : performance.now() - start;
    const end = performance.now() + REST_PER_WORK * work;
    do await new Promise((resolve) => setTimeout(resolve, NAP_MS));
    while (inView.current && subject === shown && performance.now() < end);
  }

  const redraw = coalesced(async () => {
    if (!inView.current || drawn === wanted) return;
    drawn = wanted;
    const [asked, shown, start] = [title, subject, performance.now()];
    try {
      const regions = await call('experiments.regions', { id: experiment.id, runId: run.id, plane });
      picture = { regions, title: asked };
      if (regions && 'isSlice' in regions && regions.isSlice) features = regions.features;
    } catch (error) {
      picture = { regions: null, title: asked, problem: shownFailure(error).message };
    }
    if (inView.current && isActive(run.status)) await restAfter(start, shown);
  });

  $effect(() => {
    if (inView.current && wanted) void redraw();
  });

  function figureOf(shown: Regions | NumberPicture | null = null): Figure {
    if (shown) return 'numbers' in shown ? numberPictureFigure(shown) : regionsFigure(shown);
    const title = isNumeric(experiment.preflight.head) ? 'Predictions' : 'Decision regions';
    return { title, x: NO_AXIS, y: NO_AXIS, series: [], regions: { resolution: 1, cells: [] } };
  }

  const figure = $derived.by(() => {
    const { subtitle, ...rest } = figureOf(picture?.regions);
    const learner = shorten(picture?.title ?? title, 32);
    return { ...rest, subtitle: subtitle ? `${learner} · ${subtitle}` : learner };
  });
</script>

<div class="regions" {@attach inView.watch}>
  <ChartCard figures={[figure]}>
    {#snippet tools()}
      <select class="compact" aria-label="Learner to show" bind:value={variant}>
        {#each results as result, i (result.variant)}<option value={i}>{result.title}</option>{/each}
      </select>
    {/snippet}
    {#if features.length}<PlanePicker {features} bind:plane />{/if}
  </ChartCard>
  {#if !picture?.regions}
    <p class="muted">
      {#if picture?.problem}
        {picture.problem}
      {:else if !picture || isActive(run.status)}
        The picture is on its way.
      {:else}
        There is no model to draw: this run did not finish, or its model has been deleted.
      {/if}
    </p>
  {/if}
</div>

<style>
  .regions {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .regions > :global(*) {
    grid-area: 1 / 1;
  }
  p {
    position: relative;
    place-self: center;
    max-width: 70%;
    padding: var(--gap);
    background: var(--surface);
    text-align: center;
  }
</style>
