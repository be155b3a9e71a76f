<!-- A view's frame: a fixed header over its content. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import EditableName from './EditableName.svelte';

  interface Props {
    title: string;
    rename?: (name: string) => unknown;
    details?: Snippet;
    actions?: Snippet;
    /** The content lays itself out and does its own scrolling. */
    bare?: boolean;
    children: Snippet;
  }
  let { title, rename, details, actions, bare = false, children }: Props = $props();
</script>

<svelte:head><title>{title} · Budgetron</title></svelte:head>

<header class="row">
  <div class="grow">
    {#if rename}
      <EditableName name={title} {rename} />
    {:else}
      <h1 class="clipped">{title}</h1>
    {/if}
    {#if details}<div class="row hint">{@render details()}</div>{/if}
  </div>
  {@render actions?.()}
</header>
{#if bare}
  {@render children()}
{:else}
  <div class="scroller"><div class="content stack">{@render children()}</div></div>
{/if}

<style>
  header {
    height: 62px;
    padding: 0 var(--inset);
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  .scroller {
    position: relative;
    overflow-y: auto;
  }
  .content {
    max-width: 1800px;
    padding: var(--inset);
  }
</style>
