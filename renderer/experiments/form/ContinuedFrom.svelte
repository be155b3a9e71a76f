<!-- Stands in for the form, whose Run would train from nothing, beside an experiment that went on from a model. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import type { ExperimentSummary } from '../../../app/studies/experiment.ts';
  import { duplicateExperiment } from '../draft/duplicate.ts';

  let { experiment }: { experiment: ExperimentSummary } = $props();
</script>

<section class="stack" aria-label="Settings">
  <p>
    This experiment went on from the model <strong>{experiment.continues}</strong>, with its settings.
  </p>
  {#if experiment.continuedModelId}
    <button class="button" onclick={() => duplicateExperiment(experiment)}>
      <Play />Go on from it again…
    </button>
  {:else}
    <p class="hint">That model is not in the workspace.</p>
  {/if}
</section>

<style>
  section {
    padding: var(--inset);
    border-right: 1px solid var(--line);
    background: var(--surface);
    overflow-wrap: anywhere;
  }
</style>
