<script lang="ts">
  import { untrack } from 'svelte';
  import Missing from '../components/Missing.svelte';
  import { interruptedIfLost } from '../state/connection.svelte.ts';
  import { LiveExperiment } from './live.svelte.ts';
  import OpenExperiment from './OpenExperiment.svelte';

  let { id }: { id: number } = $props();

  const live = new LiveExperiment(untrack(() => id));
</script>

{#if live.failure}
  <Missing section="experiments" text={live.failure.message} />
{:else if live.current}
  <OpenExperiment
    experiment={{ ...interruptedIfLost(live.current), runs: live.current.runs.map(interruptedIfLost) }}
  />
{/if}
