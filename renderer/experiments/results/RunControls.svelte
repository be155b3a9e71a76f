<!-- Work that is under way or was stopped half way, with the buttons that steer it. -->
<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import { formatPercent } from '../../../app/core/format.ts';
  import { sum } from '../../../app/core/statistics.ts';
  import { type Experiment, isActive, isResumable } from '../../../app/studies/experiment.ts';
  import Progress from '../../components/Progress.svelte';
  import { call } from '../../state/workbench.ts';

  let { experiment }: { experiment: Experiment } = $props();
  const { status, fraction } = $derived(experiment);
  const runs = $derived(
    'parts' in experiment ? experiment.parts.flatMap((part) => part.runs) : experiment.runs,
  );
  // A benchmark's comparisons stop and go on together.
  const id = $derived(experiment.parentId ?? experiment.id);

  const active = $derived(isActive(status));
  const isTuning = $derived('tuning' in experiment && experiment.tuning.some(({ done }) => !done));
  const done = $derived('fit' in experiment ? 0 : sum(runs.map(({ examples }) => examples)));
  const label = $derived(status === 'queued' ? 'Waiting' : isTuning ? 'Tuning' : 'Training');
</script>

{#if active || isResumable(status)}
  <div class="row" role="group" aria-label="Progress">
    {#if active}
      <Progress {label} {fraction} {done} unit="examples" />
    {:else}
      <p class="grow">
        {status === 'paused' ? 'Paused' : 'Interrupted'} at {formatPercent(fraction, 0)}. It can go on from
        its last checkpoint.
      </p>
    {/if}
    <!-- One button, so that it keeps the focus as it changes. -->
    <button
      class={['button', { primary: !active }]}
      onclick={() => call(active ? 'experiments.pause' : 'experiments.resume', { id })}
    >
      {#if active}<Pause />Pause{:else}<Play />Resume{/if}
    </button>
    <button class="button" onclick={() => call('experiments.cancel', { id })}>
      <Square />{'fit' in experiment ? 'Stop and keep the best' : 'Cancel'}
    </button>
  </div>
{/if}

<style>
  div {
    position: sticky;
    top: calc(-1 * var(--gap));
    z-index: 1;
    margin: calc(-1 * var(--gap)) calc(-1 * var(--gap)) 0;
    padding: 7px var(--inset);
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
</style>
