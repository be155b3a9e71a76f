<!-- The two live charts, with other experiments laid over them on request. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { curveMetrics, metricFigure, sizeFigure } from '../../../app/charts/figures/curves.ts';
  import { shorten } from '../../../app/core/format.ts';
  import { errorRate } from '../../../app/metrics/error.ts';
  import type { Comparison } from '../../../app/studies/experiment.ts';
  import ChartCard from '../../charts/ChartCard.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { library } from '../../state/library.svelte.ts';
  import { call } from '../../state/workbench.ts';
  import { formatDate } from '../../text.ts';

  let { experiment }: { experiment: Comparison } = $props();

  let recent = $state(untrack(() => experiment.survey.changes.length > 0));
  let metricName = $state(untrack(() => experiment.config.metric));
  let unit = $state<'vectors' | 'bytes'>('vectors');
  let overlays = $state.raw<Comparison[]>([]);

  const shown = $derived([experiment, ...overlays]);
  const metrics = $derived(curveMetrics(experiment));
  const metric = $derived(metrics.find(({ name }) => name === metricName) ?? errorRate);
  const online = $derived(metricFigure(shown, metric, { recent }));
  const size = $derived(sizeFigure(shown, { unit }));
  const openId = $derived(experiment.id);
  const others = $derived(
    library.experiments.filter(
      ({ id, config }) =>
        config.kind === 'comparison' && id !== openId && !overlays.some((one) => one.id === id),
    ),
  );

  async function overlay({ currentTarget: select }: { currentTarget: HTMLSelectElement }) {
    const id = Number(select.value);
    select.value = '';
    const other = await call('experiments.get', { id });
    if (other.kind === 'comparison') overlays = [...overlays.filter((one) => one.id !== id), other];
  }
</script>

<ChartCard title="Learning curves" figures={[online, size]}>
  {#snippet tools()}
    {#if others.length}
      <select class="compact" aria-label="Overlay another experiment" onchange={overlay}>
        <option value="">Overlay…</option>
        {#each others as { id, name, createdAt } (id)}
          <option value={id}>{shorten(name, 60)} · {formatDate(createdAt)}</option>
        {/each}
      </select>
    {/if}
  {/snippet}
  {#snippet chartTools(position)}
    {#if position === 0}
      {#if metrics.length > 1}
        <select
          class="compact"
          aria-label="Metric of the curve"
          bind:value={() => metric.name, (name) => (metricName = name)}
        >
          {#each metrics as { name, title } (name)}<option value={name}>{title}</option>{/each}
        </select>
      {/if}
      {#if metric.isMean}
        <Segmented
          label="Mistake rate"
          options={[
            [false, 'Average'],
            [true, 'Recent'],
          ]}
          bind:value={recent}
        />
      {/if}
    {:else}
      <Segmented
        label="Unit of size"
        options={[
          ['vectors', 'Vectors'],
          ['bytes', 'Bytes'],
        ] as const}
        bind:value={unit}
      />
    {/if}
  {/snippet}
  {#if overlays.length}
    <div class="row wrap">
      {#each overlays as { id, name } (id)}
        <button
          class="badge tone-accent row"
          aria-label="Remove the overlay {name}"
          onclick={() => (overlays = overlays.filter((other) => other.id !== id))}
        >
          {shorten(name, 48)}<X />
        </button>
      {/each}
    </div>
  {/if}
</ChartCard>

<style>
  select {
    width: 104px;
  }
  button {
    gap: 4px;
    height: 24px;
  }
</style>
