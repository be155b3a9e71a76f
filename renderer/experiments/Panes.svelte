<!-- The experiment page's two panes, which scroll apart: the form, and what it leads to. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { form, children }: { form: Snippet; children: Snippet } = $props();
</script>

<div class="panes">
  {@render form()}
  <div class="outcome stack">{@render children()}</div>
</div>

<style>
  .panes {
    display: grid;
    grid-template: minmax(0, 1fr) / clamp(304px, 21vw, 372px) minmax(0, 1fr);
  }
  .outcome {
    position: relative;
    padding: var(--gap);
    overflow-y: auto;
  }
</style>
