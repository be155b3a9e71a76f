<!-- How far a learner is behind the best or, until that is known, how far it has come. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { VariantResult } from '../../../app/studies/comparison.ts';
  import { isActive, type Status } from '../../../app/studies/experiment.ts';
  import { mean } from '../../../app/core/statistics.ts';
  import { call } from '../../state/workbench.ts';
  import StatusBadge from '../StatusBadge.svelte';

  let { experimentId, result, gap }: { experimentId: number; result: VariantResult; gap: number } = $props();
  const { runs, title, isBest, versusBest } = $derived(result);

  const UNFINISHED: Status[] = ['running', 'queued', 'paused', 'interrupted', 'failed', 'cancelled'];
  const status = $derived(UNFINISHED.find((one) => runs.some((run) => run.status === one)));

  const finished = $derived(runs.filter((run) => run.status === 'finished').length);

  const cancel = () =>
    Promise.all(
      runs
        .filter((run) => isActive(run.status))
        .map(({ id }) => call('experiments.cancel', { id: experimentId, runId: id })),
    );
</script>

<div class="row">
  {#if status}
    {#if finished}<span class="muted">{finished} of {runs.length}</span>{/if}
    {#if !finished || !isActive(status)}<StatusBadge
        {status}
        fraction={mean(runs.map(({ fraction }) => fraction))}
      />{/if}
    {#if isActive(status)}
      <button class="button quiet" aria-label="Stop {title}" title="Stop this learner" onclick={cancel}>
        <X />
      </button>
    {/if}
  {:else if isBest}
    <span class="badge tone-good">Best</span>
  {:else if Number.isFinite(gap)}
    <span>+{(100 * gap).toFixed(2)} points</span>
    {#if versusBest}<span class="hint">
        {versusBest.p < 0.001 ? 'p < 0.001' : `p = ${versusBest.p.toFixed(3)}`}
      </span>{/if}
  {:else}
    –
  {/if}
</div>

<style>
  div {
    gap: 0 6px;
    justify-content: end;
    min-height: 20px;
  }
  button {
    margin: -3px;
  }
  @container (width < 940px) {
    div:has(.hint) {
      display: grid;
      line-height: 1.25;
    }
  }
</style>
