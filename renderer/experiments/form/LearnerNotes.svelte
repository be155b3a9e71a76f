<script lang="ts">
  import type { LearnerDefinition } from '../../../app/learners/kit/learner.ts';

  let { learner }: { learner: LearnerDefinition } = $props();
</script>

<div class="stack">
  <p>{learner.summary}</p>
  <p class="hint"><strong>Guarantee.</strong> {learner.guarantee}</p>
  <p class="hint"><cite>{learner.citation}</cite></p>
</div>

<style>
  div {
    gap: 3px;
  }
</style>
