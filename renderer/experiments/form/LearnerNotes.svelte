<script lang="ts">
  import type { LearnerDefinition } from '../../../app/learners/kit/learner.ts';

  let { learner }: { learner: LearnerDefinition } = $props();
</script>

<div class="stack">
  <p>{learner.summary}</p>
  {#if learner.guarantee}<p class="hint"><strong>Guarantee.</strong> {learner.guarantee}</p>{/if}
  {#if learner.plugin}<p class="hint">From the plug-in {learner.plugin}</p>{/if}
  <p class="hint"><cite>{learner.citation}</cite></p>
</div>

<style>
  div {
    gap: 3px;
  }
</style>
