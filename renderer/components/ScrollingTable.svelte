<!-- A table that may be wider than its place. The keyboard can scroll it too. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  /** `head` gives the header's cells, and `children` the rows under it. */
  let { label, head, children }: { label: string; head: Snippet; children: Snippet } = $props();

  let width = $state(0);
  let tableWidth = $state(0);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div bind:offsetWidth={width} tabindex={tableWidth > width ? 0 : undefined}>
  <table bind:offsetWidth={tableWidth} aria-label={label}>
    <thead><tr>{@render head()}</tr></thead>
    <tbody>{@render children()}</tbody>
  </table>
</div>

<style>
  div {
    position: relative;
    overflow-x: auto;
  }
</style>
