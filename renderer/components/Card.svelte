<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    hint?: string;
    actions?: Snippet;
    children: Snippet;
  }
  let { title, hint, actions, children }: Props = $props();
  const id = $props.id();
</script>

<section class="stack" aria-labelledby={id}>
  <div class="row wrap">
    <div class="heading">
      <h2 {id}>{title}</h2>
      {#if hint}<p class="hint">{hint}</p>{/if}
    </div>
    {@render actions?.()}
  </div>
  {@render children()}
</section>

<style>
  section {
    gap: 10px;
    padding: var(--gap) 14px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  .heading {
    flex: 1 1 110px;
    min-width: 0;
    overflow-wrap: anywhere;
  }
</style>
