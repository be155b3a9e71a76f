<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<fieldset>
  <legend>{title}</legend>
  <div class="stack">{@render children()}</div>
</fieldset>

<style>
  fieldset {
    --column: 110px;
    margin: 14px 0;
  }
  legend {
    display: flex;
    gap: 8px;
    align-items: center;
    width: 100%;
    padding: 0 0 6px;
    color: var(--muted);
    font-size: 11px;
    font-weight: 600;
    letter-spacing: 0.06em;
    text-transform: uppercase;
  }
  legend::after {
    flex: 1;
    border-top: 1px solid var(--line);
    content: '';
  }
  div {
    gap: 9px;
  }
</style>
