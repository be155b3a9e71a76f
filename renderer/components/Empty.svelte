<!-- Says why there is nothing here, and what to do next. -->
<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { Snippet } from 'svelte';

  interface Props {
    icon: LucideIcon;
    title: string;
    text: string;
    children?: Snippet;
  }
  let { icon: Icon, title, text, children }: Props = $props();
</script>

<div class="empty">
  <span><Icon /></span>
  <h2>{title}</h2>
  <p class="muted">{text}</p>
  {#if children}<div class="row">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: grid;
    gap: 8px;
    justify-items: center;
    padding: 32px var(--inset);
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius-large);
    text-align: center;
  }
  span {
    display: flex;
    padding: 11px;
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
  }
  p {
    max-width: 480px;
  }
</style>
